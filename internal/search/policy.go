//go:build batonruntime && batonsearch

package search

import (
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/strategy"
	"github.com/baton/baton/internal/core/timer"
)

var (
	scheduler *sched.Scheduler
	timers    *timer.Heap
	schedule  strategy.Schedule
	usual     strategy.Replay // with no deviations

	running *actor // or the last that ran
	spawner *actor // while it is in a go statement
	// staller stands for the clock, while that may overtake runnable Gs.
	staller = actor{pick: strategy.Actor{Key: clockKey, Optional: true}}
)

// These hooks are variables, set by Begin, as direct calls would put the runtime's
// initialisation in a cycle.
var (
	Rand    func(pc uintptr) (value uint64, served bool)
	MapRand func(pc uintptr) uint64
	Fatal   func()
)

type policy struct{}

// Boot returns a Scheduler in deterministic mode.
func Boot() *sched.Scheduler {
	GOMAXPROCS(1)
	debug.gcshrinkstackoff, debug.adaptivestackstart = 1, 0 // collections must not move stacks: see spin
	if readPlan(); plan.trace {
		startTrace()
	}
	host.Choose = choose
	scheduler = sched.New(1)
	scheduler.SetPolicy(new(policy))
	timers = scheduler.Timers(nil)
	startClock()
	return scheduler
}

// Begin is called by the main goroutine, once it is a G.
func Begin() {
	running = adopt(sched.Current(), nil)
	running.pending = false
	Rand, MapRand, Fatal = serveRand, serveMapRand, func() { Exiting(2, true) }
	schedule.Begin(0, &usual, &running.pick)
	if plan.program {
		beginRun()
	}
}

func (*policy) Add(g *sched.G, outside bool) {
	a := actorOf(g)
	if a == nil {
		a = adopt(g, spawner)
	} else if outside && !a.expected && !a.pending && g.Context().CanSwitch() {
		noteCause("a finalizer, a signal or a thread of C woke a goroutine")
	}
	if a != running && !outside {
		running.woke = true
	}
	a.expected, a.away = false, false
	schedule.Add(&a.pick)
}

func (*policy) Pick(caller *sched.G) *sched.G {
	set := &schedule.Runnable
	if caller != nil {
		schedule.Add(&running.pick)
	} else if !running.pick.Runnable() {
		traceBlock(running)
	}
	if offerStall(); set.Len() == 0 {
		return nil
	}
	preemptions := schedule.Preemptions
	a := fromPick(schedule.Next())
	if caller != nil && a != running {
		set.Remove(&running.pick)
	}
	if recorder.On() && schedule.Preemptions > preemptions {
		recorder.Emit(&event.Event{Kind: event.Preempted, Detail: event.BySearch, G: running.g.Number()}, false)
	}
	takeStep(a, schedule.Preemptions > preemptions)
	if a == &staller {
		stall()
		return nil
	}
	running = a
	return a.g
}

// takeStep counts the step that a is about to take.
func takeStep(a *actor, preempts bool) {
	if !a.pending {
		a.op = event.Wake
	}
	if run.steps++; run.steps == plan.breakAt && run.active && (a.op == event.Wake || a.op == event.Start || a.op == event.Stall) {
		breakpoint() // the others trap in their own G: see yield
	}
	a.pending, a.woke, a.lastRan = false, false, run.steps
	a.pick.Object, a.pick.Yielding, a.pick.Waiting = 0, false, false
	if a.site != nil {
		run.hash = strategy.Mix(run.hash, uint64(a.site.function)<<8|uint64(a.op))
	}
	tick()
	if plan.trace {
		traceStep(a, preempts)
	}
}

func (*policy) ChoresDue() bool { return timers.Next() <= host.Now() || networkStirred() }

func (*policy) DoChores() {
	timers.Run(host.Now(), 1<<30)
	if networkStirred() {
		pollNetwork(0)
	}
}

func (*policy) Idle() {
	if schedule.Runnable.Len() == 0 && timers.Next() > host.Now() && scheduler.Runnable() == 0 && !passTime() {
		stuck()
	}
}
