//go:build batonruntime

package hooks

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// Block is called as gp begins a wait that is not baton's.
//
//go:yeswritebarrierrec
func Block(gp *g) {
	if blocked := sched.GOf(host.ContextOf(gp)); blocked.Running() && (!host.Deterministic || !waitsForCollector(gp)) {
		blocked.Block()
	}
}

// waitsForCollector reports whether gp, which is parking, will be woken whatever other
// Gs do. Deterministic mode runs nothing meanwhile.
func waitsForCollector(gp *g) bool {
	switch gp.waitreason {
	case waitReasonSynctestRun, waitReasonSynctestWait, waitReasonSleep, waitReasonTraceReaderBlocked, waitReasonPanicWait:
		return false
	}
	return gp != getg() // else it is about to sleep on a note
}

// Unblocked is called by a goroutine that is back from a system call, or from any
// wait in the host. If it has lost its P, it is brought to Preempted.
//
//go:nosplit
func Unblocked() {
	if self := sched.Current(); self.Running() && !self.HasP() && getg().baton.Collecting == 0 {
		host.InterruptSelf(getg())
	}
}

// Preempted is called by the thread of gp, which the host has stopped. It returns
// if the host is to put gp in its own queue.
//
//go:yeswritebarrierrec
func Preempted(gp *g) {
	if stopped := sched.GOf(host.ContextOf(gp)); stopped.Running() && gp.baton.Collecting == 0 && stopped.Preempt() {
		host.SuspendPreempted(stopped.Context(), sched.Settle)
	}
	host.ResumeIfSelfInterrupted(gp)
}

// BeginCollecting is called as a goroutine comes to start or end a collection's marking. Any
// number of Gs can get there at once, and they pass one by one through a semaphore of the
// host's. None queues for a P until EndCollecting, as all the rest would wait for its turn.
func BeginCollecting() { getg().baton.Collecting++ }

// EndCollecting undoes BeginCollecting.
func EndCollecting() {
	getg().baton.Collecting--
	Unblocked()
}
