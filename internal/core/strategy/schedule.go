// Package strategy decides which G runs next in deterministic mode.
//
// Every decision has a usual answer: the G that ran last goes on if it can, and
// otherwise the one that has been runnable longest. So a schedule, whichever Strategy
// made it, is its seed and its Deviations from the usual.
//
// Replay tokens rest on the usual answers, on Mix and on how Keys are derived. None of
// those may change.
package strategy

import "github.com/baton/baton/internal/core/host"

// A Point names a decision, in a way that changes to other decisions seldom disturb.
type Point struct{ Key, Turn uint32 }

// Ordinal returns p as one number, which sorts by Key and then by Turn.
func (p Point) Ordinal() uint64 { return uint64(p.Key)<<32 | uint64(p.Turn) }

// A Deviation is an unusual answer: the Key of an Actor, or the index of a choice.
type Deviation struct {
	At     Point
	Answer uint32
}

// A Strategy makes the decisions of one schedule.
type Strategy interface {
	// Rank returns the priority of a's next step.
	Rank(a *Actor) uint64
	// Pick returns the Actor to run, of the two or more that are runnable.
	Pick(s *Schedule, at Point, usual *Actor) *Actor
	// Choose returns a number below n.
	Choose(at Point, n, usual int) int
}

// Mix returns a hash of a and b.
func Mix(a, b uint64) uint64 {
	x := a*0x9e3779b97f4a7c15 + b + 1
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A Schedule is one run's sequence of decisions.
type Schedule struct {
	Runnable    Set
	Seed        uint64
	Decisions   int // those that had more than one answer
	Preemptions int
	Deviations  []Deviation // the first MostDeviations
	Paused      bool        // nothing is decided: each answer is the usual one

	strategy Strategy
	last     *Actor
}

const (
	// MostDeviations is the number that a Schedule remembers.
	MostDeviations = 100_000
	// Once in so many decisions the oldest Actor gets a turn, so every loop is fair.
	fairPeriod = 2000
)

// Begin starts a new schedule, with running as the Actor that runs.
func (s *Schedule) Begin(seed uint64, strategy Strategy, running *Actor) {
	s.Seed, s.strategy, s.last = seed, strategy, running
	s.Decisions, s.Preemptions, s.Deviations, s.Paused = 0, 0, s.Deviations[:0], false
	for a := s.Runnable.first; a != nil; a = a.next {
		s.Runnable.rerank(a, strategy.Rank(a))
	}
}

// Add makes a runnable.
func (s *Schedule) Add(a *Actor) {
	if !a.ranked {
		a.priority, a.ranked = s.strategy.Rank(a), true
	}
	s.Runnable.add(a)
}

// Next removes the Actor that is to run. Some Actor that is not Optional is runnable.
func (s *Schedule) Next() *Actor {
	at, usual := s.point(), s.usual()
	a := usual
	if s.Runnable.Len() > 1 && !s.Paused {
		if a = s.strategy.Pick(s, at, usual); a != usual {
			s.deviate(at, a.Key)
			if s.preempts(usual) {
				s.Preemptions++
			}
		}
		s.Decisions++
	}
	s.Runnable.Remove(a)
	s.last, a.ranked = a, false
	return a
}

// Choose returns a number below n, for the Actor that runs.
func (s *Schedule) Choose(n int) int {
	if n == 1 {
		return 0
	}
	at := s.point()
	usual := int(Mix(s.Seed, at.Ordinal()) % uint64(n))
	if s.Paused {
		return usual
	}
	choice := s.strategy.Choose(at, n, usual)
	if s.Decisions++; choice != usual {
		s.deviate(at, uint32(choice))
	}
	return choice
}

func (s *Schedule) point() Point {
	s.last.Turns++
	return Point{s.last.Key, s.last.Turns}
}

func (s *Schedule) fairTurn() bool { return s.Decisions%fairPeriod == fairPeriod-1 }

// preempts reports whether not to pick usual is to interrupt an Actor.
func (s *Schedule) preempts(usual *Actor) bool { return usual == s.last }

func (s *Schedule) usual() *Actor {
	if a := s.last; a.Runnable() && !a.Yielding && !a.Optional && !s.fairTurn() {
		return a
	}
	a := s.Runnable.first
	for a.Optional {
		a = a.next
	}
	return a
}

func (s *Schedule) deviate(at Point, answer uint32) {
	if len(s.Deviations) < MostDeviations {
		s.Deviations = host.Append(s.Deviations, Deviation{at, answer})
	}
}
