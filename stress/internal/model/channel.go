package model

import (
	"slices"
	"unicode/utf8"

	"github.com/baton/baton/stress/internal/history"
)

type channel struct {
	capacity int
	buffer   string // a rune for each value, oldest first
	closed   bool
}

func (c *channel) length() int { return utf8.RuneCountInString(c.buffer) }

func sends(c history.Case) bool { return c.Send != 0 }

func (s *state) length(index int) int {
	if index == history.Nil {
		return 0
	}
	return s.chans[index].length()
}

// close returns the panic that is due, if any.
func (s *state) close(index int) string {
	switch {
	case index == history.Nil:
		return "close of nil channel"
	case s.chans[index].closed:
		return "close of closed channel"
	}
	s.chans[index].closed = true
	return ""
}

func (s *state) communicate(e *event) bool {
	switch e.Result {
	case history.Result{Failed: true}:
		return !e.Op.Kind.MayWait() && !s.buffersReady(e) && (e.contested || !s.partnerParked(e))
	case history.Result{Panic: "send on closed channel"}:
		return anyCase(e, func(c history.Case) bool { return sends(c) && s.chans[c.Chan].closed })
	}
	c, ok := e.chosen()
	switch {
	case !ok:
		return false
	case sends(c):
		return e.Result == history.Result{Case: e.Result.Case} && s.send(e, c)
	}
	return s.chans[c.Chan].receive(e.Result)
}

// chosen returns the Case that e performed, if it did and that has a channel.
func (e *event) chosen() (c history.Case, ok bool) {
	if r := e.Result; r.Failed || r.Panic != "" || r.Case < 0 || r.Case >= len(e.Op.Cases) {
		return c, false
	}
	c = e.Op.Cases[e.Result.Case]
	return c, c.Chan != history.Nil
}

func (s *state) send(e *event, c history.Case) bool {
	ch := &s.chans[c.Chan]
	if ch.capacity == 0 {
		s.offer = e
	} else {
		ch.buffer += string(rune(c.Send))
	}
	return !ch.closed && ch.length() <= ch.capacity
}

func (c *channel) receive(r history.Result) bool {
	if c.buffer == "" {
		return c.closed && r.Closed && r.Value == 0
	}
	oldest, size := utf8.DecodeRuneInString(c.buffer)
	c.buffer = c.buffer[size:]
	return !r.Closed && r.Value == int(oldest)
}

// accept ends a rendezvous.
func (s *state) accept(receiver *event) bool {
	sender := s.offer
	s.offer = nil
	sent, _ := sender.chosen()
	c, ok := receiver.chosen()
	return ok && opposite(c, sent) && receiver.Result.Value == sent.Send && !receiver.Result.Closed &&
		receiver.Overlaps(&sender.Event) && (sender.Op.Kind.MayWait() || receiver.Op.Kind.MayWait())
}

// buffersReady reports whether a case of e can proceed with no partner.
func (s *state) buffersReady(e *event) bool {
	return anyCase(e, func(c history.Case) bool {
		ch := &s.chans[c.Chan]
		return ch.closed || sends(c) && ch.length() < ch.capacity || !sends(c) && ch.length() > 0
	})
}

// partnerParked reports whether another G is known to wait for a rendezvous with e.
func (s *state) partnerParked(e *event) bool {
	return s.last != nil && slices.ContainsFunc(s.last.blocked, func(partner *event) bool {
		return partner.G != e.G && s.parked&(1<<partner.G) != 0 && anyCase(e, func(own history.Case) bool {
			return s.chans[own.Chan].capacity == 0 && anyCase(partner, func(c history.Case) bool { return opposite(c, own) })
		})
	})
}

func opposite(a, b history.Case) bool { return a.Chan == b.Chan && sends(a) != sends(b) }

// anyCase reports whether test holds for a Case of e whose channel is not nil.
func anyCase(e *event, test func(history.Case) bool) bool {
	return slices.ContainsFunc(e.Op.Cases, func(c history.Case) bool { return c.Chan != history.Nil && test(c) })
}
