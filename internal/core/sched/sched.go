// Package sched is baton's scheduler. docs/design.md describes the model.
//
// A [G] is a goroutine. A [P] is the right to run Gs, with the queues that feed
// it. An M is whichever goroutine holds a P or sleeps waiting for one: m.go.
//
// Locks are taken in this order:
//
//  1. a timer's
//  2. a channel's, a semaphore bucket's or a descriptor's
//  3. a P's; a thief then only tries for its victim's
//  4. one of Scheduler.idle, Scheduler.global and Scheduler.free
//
// Fields called hints are read without their lock. A stale hint costs time,
// never a wake-up: idle.go says why.
package sched

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
)

// A Scheduler runs Gs on a set of Ps.
type Scheduler struct {
	// Read on every path, and seldom written.
	procs host.Pointer[[]*P] // only grows
	limit host.Word          // the Ps below this index are in use; the rest are retired
	net   host.Pointer[Network]
	// Owner is for whoever has made the Scheduler.
	Owner   unsafe.Pointer
	classed bool   // it has had a Class; guarded by idleState.lock
	policy  Policy // in deterministic mode

	idle    idleState
	global  globalQueue
	free    freeList
	sysmon  sysmon
	shared  sharedCounters
	program host.Program
}

// New returns a Scheduler with procs idle Ps.
func New(procs int) *Scheduler {
	s := &Scheduler{program: host.Program{Carry: carry, Settle: settle, Abort: exit}}
	s.procs.Store(new([]*P))
	s.free.trimmer.Action = (*trimmer)(s)
	s.global.classes.standard.weight = 1
	s.SetProcs(procs)
	return s
}

func (s *Scheduler) allPs() []*P { return *s.procs.Load() }

// Procs returns the number of Ps.
func (s *Scheduler) Procs() int { return int(s.limit.Load()) }

// SetProcs changes the number of Ps. One that is retired while in use is given
// up when its M next does chores.
func (s *Scheduler) SetProcs(n int) {
	i := &s.idle
	i.lock.Lock()
	all := s.allPs()
	for len(all) < n {
		all = host.Append(all, newP(s, len(all)))
	}
	grown := new([]*P)
	*grown = all
	s.procs.Store(grown)
	s.limit.Store(uint32(n))
	i.ps = i.ps[:0]
	for id := n - 1; id >= 0; id-- {
		if !all[id].taken {
			i.ps = host.Append(i.ps, all[id])
		}
	}
	s.unlockIdle()
	s.recheck(nil, host.Forever)
}
