//go:build batonruntime && batonsearch

package search

import (
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/strategy"
)

const (
	stepTime = 100 // nanoseconds, for a step or a reading of the clock
	// Real timers are late by more than this. In half of the schedules, those that are due so
	// close together all fire before any G runs.
	timerSlack = 20 * host.Microsecond

	second = 1000 * host.Millisecond
	minute = 60 * second
	day    = 24 * 60 * minute

	clockReadsPerStep = 16
)

// wallOffset is the wall clock less the monotonic one.
var wallOffset int64

func startClock() {
	if plan.given {
		host.Clock = runtimeInitTime + second
		setWallClock(plan.first)
	}
}

func setWallClock(seed uint64) {
	wallOffset = plan.day*second + int64(strategy.Mix(seed, day)%day) - host.Clock
}

func tick() { advance(host.Clock + stepTime) }

func advance(to int64) {
	if plan.given {
		host.Clock = max(host.Clock, to)
	}
}

// Virtual reports whether the caller's clock is the virtual one.
func Virtual() bool { return plan.given && getg().bubble == nil }

// Monotonic reads the virtual clock.
func Monotonic() int64 {
	if a := stepper(); a != nil {
		if at, _ := locate(event.Now); at != nil {
			if a.spin.clockReads++; a.spin.clockReads >= clockReadsPerStep {
				Step(event.Now, 0)
			}
			tick()
		}
	}
	return host.Clock
}

// Wall reads both virtual clocks.
func Wall() (sec int64, nsec int32, mono int64) {
	before := host.Clock
	if mono = Monotonic(); mono != before { // the program has seen the seeded time of day
		run.draws++
	}
	return (mono + wallOffset) / second, int32((mono + wallOffset) % second), mono
}

// passTime is called when no G has anything to do. It waits a moment for something
// real or else moves the clock to the next timer. It reports whether there was either.
func passTime() bool {
	if awaitFinalizers() {
		return true
	}
	next := timers.Next()
	if cause := pendingCause(); cause != "" || !plan.given && next != host.Forever {
		noteCause(cause)
		run.realWait += waitReally(next)
		checkLimits()
		return true
	}
	if scheduler.Runnable() > 0 { // readied by something real that has only just ended
		return true
	}
	if next == host.Forever || run.draining && next > run.drainStart+longestDrain {
		return false
	}
	traceJump(next - host.Clock)
	advance(next + min(int64(strategy.Mix(run.seed, timerSlack)%2)*timerSlack, host.Forever-1-next))
	run.stalled = 0
	run.idleJumps++
	checkLimits()
	return true
}

// offerStall keeps the staller runnable while the next timer may overtake Gs that are.
func offerStall() {
	if plan.stall == 0 {
		return
	}
	set, others := &schedule.Runnable, schedule.Runnable.Len()
	if staller.pick.Runnable() {
		others--
	}
	may := others > 0 && run.active && !run.draining && timers.Next()-host.Clock <= plan.stall-run.stalled
	if may && !staller.pick.Runnable() {
		staller.op, staller.pending = event.Stall, true
		schedule.Add(&staller.pick)
	} else if !may && staller.pick.Runnable() {
		set.Remove(&staller.pick)
	}
}

func stall() {
	gain := max(timers.Next()-host.Clock, 0)
	run.stalled += gain
	traceJump(gain)
	advance(host.Clock + gain)
}
