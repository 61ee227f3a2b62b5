//go:build baton

package baton

import (
	"fmt"
	"runtime"
	"unsafe"

	"github.com/baton/baton/internal/core/sched"
)

// In a program built by the baton command, the library uses that program's scheduler.

// If this does not compile, the tag baton is set without the command, or the command is
// of another version than this package: install the version that go.mod names.
const _ = runtime.BatonVersion1

type coreClass = unsafe.Pointer

func newCoreClass(config classConfig) coreClass {
	return runtime.BatonNewClass(config.priority, config.weight)
}

func (c *Class) start(f func()) { runtime.BatonClassGo(c.core, f) }

func (c *Class) stats() (int64, [sched.DelayBuckets]uint64) { return runtime.BatonClassStats(c.core) }

func checkpointOnCommand() { runtime.BatonCheckpoint() }

func noteMade(c unsafe.Pointer) { runtime.BatonMade(c) }

func offers(*sched.G) int { return runtime.BatonOffers() }

func startRecording(name string) (stop func() error, err error) {
	if !runtime.BatonStartRecording(name) {
		return nil, fmt.Errorf("baton: cannot record to %s: it cannot be written, or BATON_RECORD is set", name)
	}
	return func() error {
		if !runtime.BatonStopRecording() {
			return errCutShort
		}
		return nil
	}, nil
}

func readStats() Stats { return Stats(runtime.BatonStats()) }
