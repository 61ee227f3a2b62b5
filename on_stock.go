//go:build !baton

package baton

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// On a stock toolchain, the library has its own scheduler.

type coreClass = *sched.Class

func newCoreClass(config classConfig) coreClass {
	if s := scheduler(); s != nil {
		return s.NewClass(config.priority, config.weight)
	}
	return nil
}

func (c *Class) start(f func()) {
	c.core.Spawn(host.NewTask(call{}, f))
	sched.GiveWay()
}

func (c *Class) stats() (int64, [sched.DelayBuckets]uint64) { return c.core.Stats() }

func checkpointOnCommand() {}
