//go:build batonruntime

package hooks

import (
	"internal/runtime/sys"
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// Through these, the library reaches the scheduler of a program that the command has built.

// BatonVersion1 is named by the library, so that one which expects other functions here
// does not compile.
const BatonVersion1 = true

// BatonNewClass returns a class, or nil where there can be none.
func BatonNewClass(priority, weight int) unsafe.Pointer {
	if !Booted() || host.Deterministic {
		return nil
	}
	return unsafe.Pointer(scheduler.NewClass(priority, weight))
}

// BatonClassGo starts f in a class.
//
//go:noinline
func BatonClassGo(class unsafe.Pointer, f func()) {
	host.Escape(f)
	gp, fn, pc := getg(), *(**funcval)(unsafe.Pointer(&f)), sys.GetCallerPC()
	if host.Peculiar(gp) {
		goEagerly(fn, gp, pc, (*sched.Class)(class))
		return
	}
	var t host.Task
	host.Pin()
	t.Init(fn, gp, pc, nil)
	(*sched.Class)(class).Spawn(t)
	host.Unpin()
}

// BatonClassStats returns a class's CPU time, and its histogram of delays.
func BatonClassStats(class unsafe.Pointer) (int64, [sched.DelayBuckets]uint64) {
	return (*sched.Class)(class).Stats()
}

// BatonOffers serves the library's Fork.
func BatonOffers() int {
	if host.Deterministic {
		return 0
	}
	return sched.Current().Offers()
}

// BatonCheckpoint serves the library's Checkpoint.
func BatonCheckpoint() {
	if self := sched.Current(); self.Running() && !host.Deterministic {
		self.Checkpoint()
	}
}

// BatonStats returns the counts of the program's scheduler.
func BatonStats() (stats sched.Stats) {
	if Booted() {
		stats = scheduler.Stats()
	}
	return stats
}
