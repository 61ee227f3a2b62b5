package model

import (
	"slices"

	"github.com/baton/baton/stress/internal/history"
)

// An event is the step at which an Event that returned takes effect.
type event struct {
	history.Event
	contested bool // see contestedBy
}

func (e *event) apply(s *state) bool {
	s.parked &^= 1 << e.G
	switch kind := e.Op.Kind; {
	case s.offer != nil:
		return s.accept(e)
	case kind.Communicates():
		return s.communicate(e)
	case kind == history.Close:
		return e.Result == history.Result{Panic: s.close(e.Op.On)}
	case kind == history.Len:
		return e.Result == history.Result{Value: s.length(e.Op.On)}
	}
	return s.locks[e.Op.On].apply(e)
}

// contestedBy reports whether other excuses a failure of e, where stock Go needs that:
//
//   - A TryLock or TryRLock may fail on a free lock while another Op on it is under way.
//   - A Try reads an unbuffered channel's queue without its lock. So it may miss a parked
//     partner that a Close, or a rival for that partner, is taking out.
func (e *event) contestedBy(other history.Event) bool {
	if other.G == e.G || !e.Overlaps(&other) {
		return false
	}
	if e.Op.Kind.Locks() {
		return other.Op.Kind.Locks() && other.Op.On == e.Op.On
	}
	if e.Op.Kind != history.Try {
		return false
	}
	own := e.Op.Cases[0]
	return other.Op.Kind == history.Close && other.Op.On == own.Chan ||
		slices.ContainsFunc(other.Op.Cases, func(c history.Case) bool { return c.Chan == own.Chan && sends(c) == sends(own) })
}
