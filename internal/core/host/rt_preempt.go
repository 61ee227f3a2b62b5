//go:build batonruntime

package host

import "unsafe"

// Blocked reports whether c, which the core believes to be running, has been in
// a system call or in C for so long that the host has taken its thread's P.
//
// It and Interrupt load each pointer once, without a lock. A stale one is still valid,
// and costs a needless hand-off or preemption, or a round of sysmon.
func (c *Context) Blocked() bool {
	gp := c.g
	if gp == nil || readgstatus(gp)&^_Gscan != _Gsyscall {
		return false
	}
	mp := gp.m
	return mp != nil && mp.p == 0
}

// Interrupts is true because Interrupt works.
const Interrupts = true

// Interrupt asks the host to stop c at once, and reports whether it can.
func (c *Context) Interrupt() bool {
	if gp := c.g; gp != nil {
		if mp := gp.m; mp == getg().m { // which preemptone would pass over
			gp.preempt, gp.stackguard0 = true, stackPreempt
		} else if mp != nil {
			if pp := mp.p.ptr(); pp != nil {
				preemptone(pp)
			}
		}
	}
	return true
}

// InterruptSelf has gp, the caller, preempted at its next function call. It is for
// places where the stack may not grow, and so the scheduler cannot run.
//
//go:nosplit
func InterruptSelf(gp *g) {
	gp.baton.rejoin = !gp.preempt
	gp.preempt, gp.stackguard0 = true, stackPreempt
}

// ResumeIfSelfInterrupted is called when gp has been preempted and may run on.
// It returns only if the host, too, may have wanted that preemption.
func ResumeIfSelfInterrupted(gp *g) {
	rejoin := gp.baton.rejoin
	gp.baton.rejoin = false
	if rejoin && !sched.gcwaiting.Load() && gp.m.p.ptr().runSafePointFn == 0 {
		gp.preempt, gp.syncSafePoint, gp.stackguard0 = false, false, gp.stack.lo+stackGuard
		gogo(&gp.sched)
	}
}

// SuspendPreempted is Suspend for a goroutine that has been preempted. It is
// called by that goroutine's thread, and does not return.
func SuspendPreempted(c *Context, settle func(*Context)) {
	gp := c.g
	mp := gp.m
	c.settle, gp.waitreason, gp.baton.rejoin = settle, WaitsForP, false
	mp.waitunlockf, mp.waitlock = settleParked, unsafe.Pointer(c)
	mp.waitTraceBlockReason, mp.waitTraceSkip = traceBlockPreempted, 0
	park_m(gp)
}
