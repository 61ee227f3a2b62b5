package sched

import "github.com/baton/baton/internal/core/host"

// A Network is a source of Gs whose descriptors have become ready.
type Network interface {
	// Waiting reports whether any G waits for a descriptor.
	Waiting() bool
	// Poll waits for at most timeout, which may be host.Forever, and returns the
	// Gs to be readied. Only the sentry passes a timeout other than zero.
	Poll(timeout int64) List
	// Interrupt ends the current or the next Poll that has a timeout.
	Interrupt()
	// LastPoll returns when Poll last returned.
	LastPoll() int64
}

// SetNetwork makes net part of the search for work. It is called at most once.
func (s *Scheduler) SetNetwork(net Network) {
	boxed := new(Network)
	*boxed = net
	s.net.Store(boxed)
	s.WatchNetwork()
}

// WatchNetwork makes sure that an idle P, if there is one, polls the network.
// A G that has no P calls it after it has begun to wait.
func (s *Scheduler) WatchNetwork() {
	s.idle.lock.Lock()
	watched := s.idle.sentry.net != nil
	s.idle.lock.Unlock()
	if !watched {
		s.wake()
	}
}

// Network returns what SetNetwork was given, or nil.
func (s *Scheduler) Network() Network {
	if net := s.net.Load(); net != nil {
		return *net
	}
	return nil
}

// netUnwatched reports whether Gs wait for descriptors that no sentry polls. It
// is a hint, but exact for one who has just changed the sentry.
func (s *Scheduler) netUnwatched() bool {
	net := s.Network()
	return net != nil && !s.idle.polling && net.Waiting()
}

// netNeglected reports whether, besides, nobody has polled for the given time.
func (s *Scheduler) netNeglected(now, limit int64) bool {
	return !host.Deterministic && s.netUnwatched() && now-s.Network().LastPoll() >= limit
}

// pollNet readies the Gs whose descriptors are ready, and reports whether there
// were any.
func (s *Scheduler) pollNet() bool {
	if !s.netUnwatched() {
		return false
	}
	ready := s.Network().Poll(0)
	found := ready.first != nil
	ready.Ready(Netpoll)
	return found
}
