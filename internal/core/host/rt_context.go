//go:build batonruntime

package host

import "unsafe"

// A Goroutine is baton's field in the runtime's record of a goroutine.
type Goroutine struct {
	context *Context
	lent    bool // it is a carrier, and runs a Task
	rejoin  bool // its preemption was asked for only so that it takes a P

	// KeepNative is set while the runtime makes a goroutine or channel of its own.
	KeepNative bool
	// Durable is set while it waits only on channels of its synctest bubble.
	Durable bool
	// Collecting counts its calls, nested, that start or end a collection's marking.
	Collecting uint8
}

// A Context is a goroutine that the core can stop and resume. To the host a
// stopped one is waiting, however it stopped: so either Switch or Wake resumes it.
type Context struct {
	g       *g
	next    *Context       // the other side of a Switch in progress
	settle  func(*Context) // of the Switch or Suspend in progress
	program *Program       // of a carrier
	Task    Task           // what a carrier is to Run
}

// WakesSeated is true because Wake resumes any stopped Context.
const WakesSeated = true

// Current returns the Context of the calling goroutine, or nil.
//
//go:nosplit
func Current() *Context { return getg().baton.context }

// ContextOf returns the Context of gp, or nil.
//
//go:nosplit
func ContextOf(gp *g) *Context { return gp.baton.context }

// Adopt makes c the Context of the calling goroutine.
func Adopt(c *Context) { Bind(c, getg()) }

// Bind makes c the Context of gp.
func Bind(c *Context, gp *g) { c.g, gp.baton.context = gp, c }

// Transfer moves the Context of from, if it has one, to a goroutine that takes
// over its thread.
func Transfer(from, to *g) {
	c := from.baton.context
	if from.baton.context, to.baton.context = nil, c; c != nil {
		c.g = to
	}
}

// Goroutine returns the runtime's record of c.
func (c *Context) Goroutine() *g { return c.g }

// Bubble returns the synctest bubble that c is in, or nil.
func (c *Context) Bubble() *synctestBubble { return c.g.bubble }

// CanSwitch reports whether the running Context c may call Switch. Only the
// host's scheduler can change threads, set a thread's timing mode, erase secrets
// from registers, or write a trace.
func (c *Context) CanSwitch() bool {
	return c.g.lockedm == 0 && !c.g.ditWanted && c.g.secret == 0 && !Tracing()
}

// CanYield reports whether the running Context c, which holds one Lock, could let
// other Gs run once it has released that.
func (c *Context) CanYield() bool { return c.g.m.locks == 1 && c.g.m.preemptoff == "" && c.CanSwitch() }

// Seated reports whether Switch can resume the stopped Context c.
func (c *Context) Seated() bool { return c.CanSwitch() }

// Aim prepares for from, the caller, to Switch to to. The caller is pinned.
func Aim(from, to *Context, why Reason, settle func(*Context)) {
	from.next, from.settle = to, settle
	from.g.waitreason = why.waitReason(from.g)
}

// Arrive has nothing left to do.
func (*Context) Arrive(func(*Context)) {}

// trade does all of a Switch away from gp but the registers. It runs on the thread's
// own stack, and returns the goroutine to resume.
func trade(gp *g) *g {
	from, mp := gp.baton.context, gp.m
	next := from.next.g
	preempt := gp.preempt // the host wants the thread, whoever is on it
	from.next = nil

	// Only a collection, or a profile, looks at goroutines while the world runs.
	// Neither can begin while the thread is pinned, so these plain loads are exact.
	// Whoever resumes gp sees all the stores here, as settle ends with a release.
	bubble := gp.bubble
	unobserved := gcphase == _GCoff && !goroutineProfile.active && bubble == nil && next.bubble == nil
	if unobserved {
		Publish(&gp.atomicstatus, _Gwaiting)
		Publish(&next.atomicstatus, _Grunning)
	} else {
		if bubble != nil {
			bubble.incActive() // settle may find that gp need not wait
		}
		casgstatus(gp, _Grunning, _Gwaiting)
		if goroutineProfile.active {
			tryRecordGoroutineProfile(next, nil, osyield)
		}
		setMNoWB(&next.m, mp)
		casgstatus(next, _Gwaiting, _Grunning)
	}
	setMNoWB(&gp.m, nil)
	setMNoWB(&next.m, mp)
	setGNoWB(&mp.curg, next)
	next.waitsince, next.syncSafePoint, next.preempt = 0, false, preempt
	if next.stackguard0 = next.stack.lo + stackGuard; preempt {
		next.stackguard0 = stackPreempt
	}
	from.settle(from)
	if bubble != nil {
		bubble.decActive()
	}
	return next
}

// Suspend stops c, the caller, until Wake. Its thread then calls settle(c).
func Suspend(c *Context, why Reason, settle func(*Context)) {
	c.settle = settle
	gopark(settleParked, unsafe.Pointer(c), why.waitReason(c.g), why.traceReason(), 2)
}

func settleParked(_ *g, p unsafe.Pointer) bool {
	c := (*Context)(p)
	c.settle(c)
	return true
}

// Wake resumes a stopped Context in the host's scheduler.
func Wake(c *Context) {
	gp := c.g
	systemstack(func() { ready(gp, 0, false) })
}

// MarkRunnable notes that the stopped Context c now waits only for a P.
func (c *Context) MarkRunnable() {
	if c.g.bubble != nil {
		tellBubble(c.g)
	}
	c.g.waitreason = WaitsForP
}

//go:noinline
func tellBubble(gp *g) { systemstack(func() { gp.bubble.changegstatus(gp, _Gwaiting, _Grunnable) }) }
