package soak

import "github.com/baton/baton/stress/internal/api"

// An echo is a G and two channels that last as long as the soak, so that whatever
// gathers on a G or a channel shows as growth.
type echo struct {
	*Soak
	questions, answers api.Chan[*Message]
	asked              int
}

func (s *Soak) startEcho() *echo {
	e := &echo{Soak: s, questions: s.NewChan(0), answers: s.NewChan(0)}
	cases := []api.Case[*Message]{{Chan: e.questions}, {Chan: s.NewChan(0)}} // the second is never ready
	s.Go(func() {
		for {
			_, m, _ := s.Select(cases, api.Limit{})
			s.disturbed(256, func() { e.answers.Send(m) })
		}
	})
	return e
}

func (e *echo) ask() {
	for range upTo(1000) {
		e.asked++
		e.questions.Send(newMessage(0, e.asked))
		m, _ := e.answers.Recv()
		if m.verify(); m.number != e.asked {
			fail("the echo of %d is %d", e.asked, m.number)
		}
		e.delivered.Add(1)
	}
}
