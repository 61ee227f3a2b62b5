package sched

import "github.com/baton/baton/internal/core/host"

// Stats counts what a Scheduler has done.
type Stats struct {
	Spawned         uint64 `json:"spawned"`          // Gs created
	Reused          uint64 `json:"g_reused"`         // Gs that started on the stack of a dead one
	Parks           uint64 `json:"parks"`            // times that a G stopped to wait
	RunnextHits     uint64 `json:"runnext_hits"`     // Gs taken from a P's runnext slot
	LocalPops       uint64 `json:"local_pops"`       // Gs taken from a P's queues
	GlobalPops      uint64 `json:"global_pops"`      // Gs taken from the global queue
	Steals          uint64 `json:"steals"`           // batches taken from another P
	MsStarted       uint64 `json:"m_started"`        // Ms created
	SyscallHandoffs uint64 `json:"syscall_handoffs"` // Ps taken from, or given up by, a G that blocked outside baton
	Preemptions     uint64 `json:"preemptions"`      // Ps taken from a G whose slice was over
	DirectSends     uint64 `json:"direct_sends"`     // values given straight to a waiting receiver
	NetpollWakes    uint64 `json:"netpoll_wakes"`    // Gs readied by the poller
}

// counters are a P's, and guarded by its lock.
type counters struct {
	parks, runnextHits, localPops, spawned, reused uint64
	readied                                        [causes]uint64
	globalPops, steals, handoffs, preemptions      uint64
}

// sharedCounters count what happens away from any P.
type sharedCounters struct {
	_                         host.Pad
	spawned, parks, msStarted host.Int64
	readied                   [causes]host.Int64
	_                         host.Pad
}

// Runnable returns the number of Gs that wait for a P. It is a hint.
func (s *Scheduler) Runnable() int {
	n := s.global.queued()
	for _, p := range s.allPs() {
		n += max(p.queued(), 0)
	}
	return n
}

// IdleCarriers returns the number of carriers that wait to be used. It is a hint.
func (s *Scheduler) IdleCarriers() int {
	n := s.free.stack.n + s.idle.ms.n
	for _, p := range s.allPs() {
		n += p.free.n
	}
	return n
}

// Stats returns the counts so far. It takes no lock, so while Gs run they may be
// a little behind.
func (s *Scheduler) Stats() Stats {
	st := Stats{
		Spawned:      s.global.spawned + uint64(s.shared.spawned.Load()),
		Parks:        uint64(s.shared.parks.Load()),
		MsStarted:    uint64(s.shared.msStarted.Load()),
		DirectSends:  uint64(s.shared.readied[DirectSend].Load()),
		NetpollWakes: uint64(s.shared.readied[Netpoll].Load()),
	}
	for _, p := range s.allPs() {
		c := &p.count
		st.Spawned += c.spawned
		st.Reused += c.reused
		st.Parks += c.parks
		st.RunnextHits += c.runnextHits
		st.LocalPops += c.localPops
		st.GlobalPops += c.globalPops
		st.Steals += c.steals
		st.SyscallHandoffs += c.handoffs
		st.Preemptions += c.preemptions
		st.DirectSends += c.readied[DirectSend]
		st.NetpollWakes += c.readied[Netpoll]
	}
	return st
}
