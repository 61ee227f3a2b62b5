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
	if blocked := sched.GOf(host.ContextOf(gp)); blocked.Running() {
		blocked.Block()
	}
}

// Unblocked is called by a goroutine that is back from a system call, or from any
// wait in the host. If it has lost its P, it is brought to Preempted.
//
//go:nosplit
func Unblocked() {
	if self := sched.Current(); self.Running() && !self.HasP() {
		host.InterruptSelf(getg())
	}
}

// Preempted is called by the thread of gp, which the host has stopped. It returns
// if the host is to put gp in its own queue.
//
//go:yeswritebarrierrec
func Preempted(gp *g) {
	if stopped := sched.GOf(host.ContextOf(gp)); stopped.Running() && stopped.Preempt() {
		host.SuspendPreempted(stopped.Context(), sched.Settle)
	}
	host.ResumeIfSelfInterrupted(gp)
}
