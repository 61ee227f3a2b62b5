// Package model decides whether a History is one that the Go specification, and the
// documentation of package sync, allow.
//
// Each Event takes effect at one moment between its call and its return, and porcupine
// searches for an order of those. Waiting is fitted into that by three rules:
//
//   - A rendezvous is two steps with none between them: a send, and the receive of its value.
//     They must overlap in time, and one must be an Op that can wait.
//   - A rest is a step, which is legal only if none of the Events then under way can proceed,
//     alone or with another. They take effect after it, if ever. So a lost wake-up is illegal,
//     even if something makes up for it later.
//   - From a rest until it takes effect, an Event is known to be parked. It makes the opposite
//     case on an unbuffered channel ready. Before that, nobody can tell whether it has got so far.
package model

import (
	"slices"

	"github.com/anishathalye/porcupine"

	"github.com/baton/baton/stress/internal/history"
)

// A state is a value that == compares.
type state struct {
	chans  [history.Chans]channel
	locks  [history.Locks]lock
	offer  *event // a send that the next step must receive
	last   *rest
	parked uint64 // a bit for each G, of at most 64, that is still in its Event of the last rest
}

// A step changes s, and reports whether it was legal.
type step interface{ apply(s *state) bool }

// Allows reports whether h is linearizable.
func Allows(h history.History) bool {
	var initial state
	for i, n := range h.Capacities {
		initial.chans[i].capacity = n
	}
	return porcupine.CheckOperations(porcupine.Model{
		Init: func() any { return initial },
		Step: func(before, input, _ any) (bool, any) {
			s := before.(state)
			legal := input.(step).apply(&s)
			return legal, s
		},
	}, operations(h))
}

func operations(h history.History) []porcupine.Operation {
	var all []porcupine.Operation
	rests := make([]rest, len(h.Rests))
	for i, at := range h.Rests {
		all = append(all, porcupine.Operation{Input: &rests[i], Call: at, Return: at})
	}
	for _, recorded := range h.Events {
		e := &event{Event: recorded}
		e.contested = slices.ContainsFunc(h.Events, e.contestedBy)
		from := e.Call
		for i, at := range h.Rests {
			if e.BlockedAt(at) {
				rests[i].blocked, from = append(rests[i].blocked, e), at+1
			}
		}
		if e.Return != history.Never {
			all = append(all, porcupine.Operation{Input: e, Call: from, Return: e.Return})
		}
	}
	return all
}

// A rest is a moment at which no G could run.
type rest struct{ blocked []*event }

func (r *rest) apply(s *state) bool {
	s.last, s.parked = r, 0
	for _, e := range r.blocked {
		s.parked |= 1 << e.G
		if e.Op.Kind == history.Lock {
			s.locks[e.Op.On].awaitWriter()
		}
	}
	return s.offer == nil && !slices.ContainsFunc(r.blocked, s.canProceed)
}

func (s *state) canProceed(e *event) bool {
	switch kind := e.Op.Kind; {
	case !kind.MayWait():
		return true
	case kind.Locks():
		return s.locks[e.Op.On].admits(kind)
	}
	return s.buffersReady(e) || s.partnerParked(e)
}
