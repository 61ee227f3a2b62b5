//go:build batonruntime && batonsearch

package search

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// Step is called before op on object. It lets other Gs go first, unless the operation
// is plumbing (see site.go), and reports whether it did.
func Step(op event.Op, object uintptr) bool {
	a := stepper()
	if a == nil {
		return false
	}
	at, frame := locate(op)
	if !op.Atomic() {
		a.inChan = plan.trace && at == nil && op.OnSync() && (a.loud || a.inChan) && inLibraryChan()
		if a.loud = false; !a.inChan {
			a.object = object
		}
	}
	if at == nil || a.muted > 0 {
		return false
	}
	if a.spin.note(op, frame); !a.onTrial(at) {
		a.announce(op, object, at)
		a.yield()
	}
	return true
}

// stepper returns the caller's actor, if it can stop here.
func stepper() *actor {
	if gp := getg(); gp.m.locks > 0 || gp.m.preemptoff != "" {
		return nil
	}
	return current()
}

func (a *actor) announce(op event.Op, object uintptr, at *site) {
	a.op, a.object, a.site, a.loud = op, object, at, true
	a.pick.Object, a.pick.Site, a.pick.Reads = object, at.line, op.Reads()
	if plan.trace {
		a.stack = traceStack()
	}
}

func (a *actor) yield() {
	a.pick.Yielding = a.op == event.Yield || a.spin.likely()
	a.pick.Waiting = a.pick.Yielding && a.spin.reads >= readsBeforeWaiting
	passTimeIfAllSpin(a)
	checkLimits()
	a.pending = true
	a.g.Reschedule()
	if plan.breakAt == run.steps && run.active {
		breakpoint()
	}
}

// After is called after an operation. If that woke a G, it may run first.
func After() {
	if a := stepper(); a != nil && a.loud && a.woke && a.muted == 0 {
		a.op, a.pick.Site = event.Proceed, ^a.site.line
		a.yield()
	}
}

// BeforeGo is called before a go statement, and AfterGo after it.
func BeforeGo() {
	if a := stepper(); a != nil && !getg().baton.KeepNative {
		if at, _ := locate(event.Go); at != nil {
			a.announce(event.Go, 0, at)
		} else {
			a.loud, a.site, a.stack = false, nowhere, nil
		}
		a.spin, spawner = spin{}, a
	}
}

// AfterGo lets the new G, or any other, run first.
func AfterGo() {
	if a := stepper(); a != nil && a == spawner {
		if spawner = nil; a.loud && a.muted == 0 {
			a.yield()
		}
	}
}

// Yield serves runtime.Gosched, and reports whether it has.
func Yield() bool {
	a := stepper()
	if a != nil && !Step(event.Yield, 0) { // even plumbing yields in order to wait
		a.announce(event.Yield, 0, nowhere)
		a.yield()
	}
	return a != nil
}

// YieldToHost stands in for the runtime's own calls of Gosched.
func YieldToHost() { mcall(gosched_m) }

// Exit is called as a goroutine ends.
func Exit() {
	if g := sched.Current(); g.Running() {
		host.Pin()
		a := actorOf(g)
		a.bury()
		traceExit(a)
		host.Unpin()
		checkLimits()
	}
}

// BatonStep is Step for other packages. op is an event.Op.
func BatonStep(op uint8, object uintptr) { Step(event.Op(op), object) }

// BatonAtomic is BatonStep for sync/atomic, which coverage counters use too.
func BatonAtomic(op uint8, object uintptr) {
	if object-firstmoduledata.covctrs >= firstmoduledata.ecovctrs-firstmoduledata.covctrs {
		Step(event.Op(op), object)
	}
}

// BatonMute adds to the caller's reasons not to take steps.
func BatonMute(delta int) {
	if a := current(); a != nil {
		a.muted += delta
	}
}

// BatonPause stops or resumes the run's search. Baton's check of itself leaves its
// setting up and tearing down unsearched.
func BatonPause(paused bool) { schedule.Paused = paused }

// BeforeIO is called before a read or a write that can wait in the poller.
func BeforeIO(desc unsafe.Pointer) { Step(event.IO, uintptr(desc)) }
