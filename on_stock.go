//go:build !baton

package baton

import (
	"errors"
	"fmt"
	"os"
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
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

func noteMade(unsafe.Pointer) {}

func offers(self *sched.G) int { return self.Offers() }

func startRecording(name string) (stop func() error, err error) {
	if scheduler() == nil {
		return nil, errors.New("baton: nothing to record, as each G is an ordinary goroutine here")
	}
	file, err := os.Create(name)
	if err != nil {
		return nil, fmt.Errorf("baton: %w", err)
	}
	recorder.Start(file)
	sched.Current().RecordRunning()
	return func() error {
		if !recorder.Stop() {
			return errors.Join(errCutShort, file.Close())
		}
		return file.Close()
	}, nil
}

func readStats() (stats Stats) {
	if s := scheduler(); s != nil {
		stats = s.Stats()
	}
	return stats
}
