package soak

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/baton/baton/stress/internal/api"
)

// A stream takes numbered messages from some senders to some receivers, over some lanes.
type stream struct {
	*Soak
	ledger
	lanes  []api.Chan[*Message]
	ctx    context.Context // nil if the stream is never cancelled
	rarity int             // of disturbances
}

func (s *Soak) newStream() *stream {
	st := &stream{Soak: s, rarity: rarity()}
	for range upTo(upTo(api.MaxCases)) {
		if rand.N(8) == 0 {
			st.lanes = append(st.lanes, s.NewRoomy(maxMessages))
		} else {
			st.lanes = append(st.lanes, s.NewChan(rand.N(1<<rand.N(7))))
		}
	}
	return st
}

// stream runs to the end.
func (s *Soak) stream() {
	st := s.newStream()
	st.run(func(senders api.WaitGroup) {
		senders.Wait()
		st.close()
	})
}

// cancelStream is cancelled halfway: an operation that gives up must have had no effect.
func (s *Soak) cancelStream() {
	st := s.newStream()
	ctx, cancel := context.WithTimeout(context.Background(), moment())
	st.ctx = ctx
	st.run(func(senders api.WaitGroup) {
		s.Sleep(moment())
		cancel()
		senders.Wait()
		st.close()
	})
}

// closeStream is closed under its senders: a send that panics must have had no effect.
func (s *Soak) closeStream() {
	st := s.newStream()
	st.run(func(senders api.WaitGroup) {
		s.Sleep(moment())
		st.close()
		senders.Wait()
	})
}

// run leaves it to end to close the lanes and wait for the senders.
func (st *stream) run(end func(senders api.WaitGroup)) {
	receivers := st.start(upTo(upTo(maxSenders)), func(int) { st.receiveAll() })
	end(st.start(upTo(upTo(maxSenders)), st.sendAll))
	receivers.Wait()
	if st.ctx != nil {
		st.ctx = nil
		st.receiveAll() // what the cancelled receivers left
	}
	st.delivered.Add(st.balance())
}

func (st *stream) close() {
	for _, lane := range st.lanes {
		lane.Close()
	}
}

func (st *stream) sendAll(sender int) {
	defer func() {
		if v := recover(); v != nil {
			if err, _ := v.(error); err == nil || err.Error() != "send on closed channel" {
				fail("a sender panicked with %v", v)
			}
		}
	}()
	for number := range upTo(maxMessages) {
		cases := st.cases(newMessage(sender, number))
		if index, _, _ := st.transfer(cases); index == api.None {
			return
		}
		st.sent[sender]++
	}
}

func (st *stream) receiveAll() {
	cases, trails := st.cases(nil), make([]trail, len(st.lanes))
	for len(cases) > 0 {
		switch index, m, ok := st.transfer(cases); {
		case index == api.None:
			return
		case ok:
			st.receive(m, &trails[index])
		default:
			cases, trails = slices.Delete(cases, index, index+1), slices.Delete(trails, index, index+1)
		}
	}
}

// cases sends m on any lane or, if m is nil, receives from any.
func (st *stream) cases(m *Message) []api.Case[*Message] {
	cases := make([]api.Case[*Message], len(st.lanes))
	for i, lane := range st.lanes {
		cases[i] = api.Case[*Message]{Chan: lane, Sends: m != nil, Value: m}
	}
	return cases
}

// transfer performs one of the cases, unless the stream is cancelled.
func (st *stream) transfer(cases []api.Case[*Message]) (index int, m *Message, ok bool) {
	st.disturbed(st.rarity, func() {
		if index, m, ok = st.try(cases); index == api.None {
			index, m, ok = st.wait(cases)
		}
	})
	return index, m, ok
}

// try sometimes makes an attempt that may give up.
func (st *stream) try(cases []api.Case[*Message]) (index int, m *Message, ok bool) {
	switch rand.N(12) {
	case 0:
		return st.Select(cases, api.Limit{Default: true})
	case 1:
		return st.Select(cases, api.Limit{Timeout: moment(), Context: st.ctx})
	case 2:
		var ready bool
		if c := cases[0]; c.Sends {
			ready = c.Chan.TrySend(c.Value)
		} else {
			m, ok, ready = c.Chan.TryRecv()
		}
		if ready {
			return 0, m, ok
		}
	}
	return api.None, nil, false
}

func (st *stream) wait(cases []api.Case[*Message]) (index int, m *Message, ok bool) {
	switch c := cases[0]; {
	case len(cases) > 1 || st.ctx != nil:
		index, m, ok = st.Select(cases, api.Limit{Context: st.ctx})
		if index == api.None && (st.ctx == nil || st.ctx.Err() == nil) {
			fail("a select gave up, but was not cancelled")
		}
	case c.Sends:
		c.Chan.Send(c.Value)
	default:
		m, ok = c.Chan.Recv()
	}
	return index, m, ok
}
