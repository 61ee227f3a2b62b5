//go:build batonruntime && batonsearch

package search

import (
	"internal/goarch"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/strategy"
)

// A spin says whether a G only waits, in a loop, for something to change.
//
// A G that only reads, and whose stack keeps returning to the same contents, counts as
// certain, subject to a trial. One that only reads, but keeps changing its variables, may be
// counting its turns or may be at work: the clock gains on it gradually.
type spin struct {
	reads      int // steps in a row that changed nothing
	sinceYield int
	repeats    int // of those, how many in a row found the stack as it had been
	recent     [8]uint64
	stack      uint64 // the last hash
	clockReads int    // since its last step
}

const (
	readsBeforeWaiting = 4
	readsBeforeLooking = 16
	certainRepeats     = 32
	likelyReads        = 20_000
	hashedBytes        = 1024
)

func (s *spin) certain() bool { return s.repeats >= certainRepeats }
func (s *spin) likely() bool  { return s.certain() || s.reads >= likelyReads }

// note is told of the G's next step, from the frame at depth.
func (s *spin) note(op event.Op, depth uintptr) {
	s.clockReads = 0
	s.sinceYield = max(s.sinceYield-1, 0)
	if op == event.Yield {
		s.sinceYield = 8
	}
	locking := op >= event.Lock && op <= event.RUnlock
	switch {
	case op.Reads() || op == event.Try || op == event.TryLock || op == event.CompareAndSwap:
	case locking && s.sinceYield > 0:
	default:
		s.reads, s.repeats = 0, 0
		return
	}
	if s.reads++; s.reads < readsBeforeLooking {
		return
	}
	s.stack = hashStack(depth)
	for _, earlier := range s.recent {
		if earlier == s.stack {
			s.repeats++
			return
		}
	}
	s.recent[s.reads%len(s.recent)], s.repeats = s.stack, 0
}

// A loop whose variables are all in the heap looks like a spinner too. So in a wary run, a
// G that has come to look like one first has a trial: many turns that are no steps. That
// leaves a true spinner's schedule as it was, and lets a loop that is at work finish.
type trial struct {
	before   spin
	turns    int // left
	deadline int64
}

const (
	trialTurns = 1_000_000
	trialTime  = 500 * host.Millisecond // real
)

// onTrial reports whether the turn that a has just noted, at a site, belongs to a trial.
func (a *actor) onTrial(at *site) bool {
	t := a.trial
	switch {
	case !a.spin.certain():
		a.trial = nil
	case t == nil:
		if run.spun = true; plan.wary && a.spin.repeats == certainRepeats && !at.spins {
			a.trial = &trial{a.spin, trialTurns, nanotime() + trialTime}
		}
	default:
		if t.turns--; t.turns > len(a.spin.recent) && nanotime() > t.deadline {
			t.turns = len(a.spin.recent)
		}
		// It ends where it began, if the loop has several steps.
		if t.turns == 0 || t.turns < len(a.spin.recent) && a.spin.stack == t.before.stack {
			a.spin, a.trial, at.spins = t.before, nil, true
		}
	}
	return a.trial != nil
}

//go:nosplit
func hashStack(depth uintptr) (h uint64) {
	for at := depth + goarch.PtrSize; at >= goarch.PtrSize && at+hashedBytes > depth; at -= goarch.PtrSize {
		h = (h ^ h>>29 ^ uint64(*(*uintptr)(stackAt(at)))) * 0x9e3779b97f4a7c15
	}
	return h
}

// Progress is called when an operation that might have changed nothing did.
func Progress() {
	if a := stepper(); a != nil {
		a.spin.reads, a.spin.repeats = 0, 0
	}
}

// After so many steps of nothing but certain spinners, with nothing to wait for, they never end.
const hopelessSteps = 10_000

// passTimeIfAllSpin is called by a, before it stops.
func passTimeIfAllSpin(a *actor) {
	if run.spins++; !a.spin.likely() {
		run.spins = 0
	}
	// Each must have looked several times since anything last changed.
	if run.spins < 32*(schedule.Runnable.Len()+1) {
		return
	}
	certain := a.spin.certain()
	for other := schedule.Runnable.Oldest(); other != nil; other = other.Younger() {
		if s := spinOf(other); s != nil {
			if !s.likely() {
				return
			}
			certain = certain && s.certain()
		}
	}
	switch next := timers.Next(); {
	case !certain:
		if run.spins%256 == 0 && next != host.Forever && pendingCause() == "" {
			advance(min(next, host.Now()+int64(a.spin.reads)*12))
		}
	case passTime():
		run.spins = 0
	case run.spins > hopelessSteps && run.draining:
		endDrain()
	case run.spins > hopelessSteps && run.active:
		abort("livelock")
	}
}

func spinOf(a *strategy.Actor) *spin {
	if a.Optional {
		return nil
	}
	return &fromPick(a).spin
}
