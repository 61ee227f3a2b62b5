//go:build batonruntime && batonsearch

package search

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/strategy"
)

// A runState describes one schedule of a test, or of the program.
type runState struct {
	number   int
	active   bool
	seed     uint64
	root     *actor
	orphans  actor
	made     int // Gs
	living   int // of those, but for the root
	steps    int
	draws    int
	hash     uint64 // of the steps
	cause    string // why it may not be repeatable
	realWait int64

	spun      bool  // a G has looked certain to spin
	spins     int   // steps in a row by Gs that spin
	idleJumps int   // of the clock, since a G began or ended
	stalled   int64 // how far the clock has overtaken runnable Gs
	overlongs int64

	// After the root has finished, the other Gs get time to.
	draining   bool
	returned   bool
	cutOff     bool // the program has exited, so nothing is known of leaks
	drainStart int64
	drainSteps int // the step at which that began
	drainEnd   int
	unsettled  bool // Gs were still busy when it was cut short
}

var (
	run  runState
	done uint64 // runs
	// finished is set when the worker is to start no more runs.
	finished bool
)

const (
	shortestDrain = minute
	longestDrain  = 60 * minute
	// A drain is cut short after so many steps: fewer, once it has lasted shortestDrain.
	drainSteps, lateDrainSteps = 200_000, 10_000
	longestRealDrain           = second

	// With so many jumps of the clock and no G begun or ended, only tickers are left.
	hopelessJumps = 1_000_000
	// Gs that earlier runs have left behind disturb later ones.
	mostLeftovers = 64
)

func beginRun() {
	root, seed := current(), plan.first+done*plan.stride
	host.Pin()
	run = runState{number: run.number + 1, active: true, seed: seed, root: root, made: 1, overlongs: overlongs}
	run.orphans.pick.Key = orphanKey
	*root = actor{pick: strategy.Actor{Key: rootKey}, g: root.g, number: 1, born: nowhere, site: nowhere, next: root.next, prev: root.prev}
	staller.pick.Turns, procs = 0, fixedProcs
	var decider strategy.Strategy
	switch plan.kind {
	case strategy.KindReplay:
		decider = &plan.replay
	case strategy.KindExhaustive:
		decider = &plan.exhaustive
	default:
		decider = strategy.Random(plan.kind, seed, plan.length)
	}
	schedule.Begin(seed, decider, &root.pick)
	setWallClock(seed)
	host.Unpin()
	emptyPools(false)
}

// endRun is called by the root when the test or the program is over.
func endRun(failed bool) {
	run.returned = true
	if !failed && run.living > 0 && plan.search {
		run.draining, run.drainStart, run.drainSteps, run.realWait = true, host.Now(), run.steps, 0
		run.root.site, run.root.stack = nowhere, nil
		run.root.g.Park(host.Semaphore)
	}
	switch {
	case raceErrors() > racesBefore:
		conclude("race")
	case failed:
		conclude("fail")
	default:
		conclude("ok")
	}
}

var racesBefore int

func conclude(outcome string) {
	host.Pin()
	reportRun(outcome)
	done++
	leftovers += run.living
	more := plan.kind != strategy.KindExhaustive || plan.exhaustive.Advance()
	finished = outcome != "ok" || !more || done == plan.count || nanotime() > plan.deadline || leftovers > mostLeftovers || run.unsettled
	if finished {
		reportEnd(more)
	}
	run.active, run.draining = false, false
	schedule.Begin(0, &usual, &running.pick)
	host.Unpin()
}

var leftovers int

// abort ends the run, and the process.
func abort(outcome string) {
	conclude(outcome)
	recorder.Flush()
	exit(2)
}

// stuck is called when nothing can ever run.
func stuck() {
	switch {
	case run.draining:
		endDrain()
	case run.active:
		abort("deadlock")
	default:
		fatal("all goroutines are asleep - deadlock!")
	}
}

// checkLimits ends a drain that is over, or a run that never will be.
func checkLimits() {
	switch steps := run.steps - run.drainSteps; {
	case !run.active || run.returned && !run.draining:
	case !run.draining:
		if plan.steps > 0 && run.steps > plan.steps && run.idleJumps < run.steps/64 {
			abort("livelock")
		} else if plan.search && (run.idleJumps > hopelessJumps || plan.steps > 0 && run.steps > plan.steps) {
			abort("hang")
		}
	case run.living == 0:
		endDrain()
	case steps > drainSteps || steps > lateDrainSteps && host.Now()-run.drainStart > shortestDrain || run.realWait > longestRealDrain:
		run.unsettled = true
		endDrain()
	}
}

func endDrain() {
	run.draining, run.drainEnd = false, run.steps
	run.root.g.Ready(sched.Other)
}

// Exiting is called as the process exits with code, or is about to crash.
//
//go:yeswritebarrierrec
func Exiting(code int, crashing bool) {
	switch {
	case !run.active:
	case crashing:
		conclude("panic")
	case plan.program && current() == run.root:
		endRun(code != 0)
	case plan.program && code == 0:
		run.living, run.cutOff = 0, true
		conclude("ok")
	default:
		conclude("exit")
	}
}

// BatonPlan tells package testing what to do: "list" the tests, run one "test", run the
// "rest" (examples and fuzz targets), or, if mode is empty, what it always does.
func BatonPlan() (mode, test string) { return plan.mode, plan.test }

// BatonRun calls test for each schedule of the plan. It reports whether all passed.
func BatonRun(test func() (ok bool)) (ok bool) {
	mark(outputBegins)
	for ok = true; ok && !finished; endRun(!ok) {
		racesBefore = raceErrors()
		beginRun()
		ok = test()
	}
	mark(outputEnds)
	return ok
}

// These mark the test's own part of the output.
const outputBegins, outputEnds = "\x00baton begins\n", "\x00baton ends\n"

func mark(marker string) {
	if plan.report != "" { // else a person reads the output
		print(marker)
	}
}
