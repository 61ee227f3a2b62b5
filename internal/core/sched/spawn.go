package sched

import "github.com/baton/baton/internal/core/host"

// Spawn makes t runnable. The caller is cur, which may be nil.
func (s *Scheduler) Spawn(cur *G, t host.Task) {
	p := s.lockPOf(cur)
	if p == nil {
		s.global.pushTask(t)
		s.notify(urgent)
		return
	}
	p.pushTask(t)
	p.unlockAndNotify(2)
}

// NewG returns a G of s for a goroutine that the host has created, stopped.
// Start makes it runnable.
func (s *Scheduler) NewG() *G { return &G{s: s, status: parking} }

// Start makes g, from NewG, runnable.
func (g *G) Start() {
	g.s.shared.spawned.Add(1)
	g.ctx.MarkRunnable()
	if p := g.s.lockPOf(Current()); p != nil {
		p.pushBack(g)
		p.unlockAndNotify(longQueue)
	} else {
		g.s.global.push(g)
		g.s.notify(urgent)
	}
}

// Unstarted returns the number of Gs that have not started. It is a hint.
func (s *Scheduler) Unstarted() int {
	n := s.global.tasks.Len()
	for _, p := range s.allPs() {
		n += p.tasks.Len()
	}
	return n
}

// EachTask calls f for every G that has not started. Nothing else may be
// running.
func (s *Scheduler) EachTask(f func(*host.Task)) {
	for _, p := range s.allPs() {
		p.tasks.Each(f)
	}
	s.global.tasks.Each(f)
}

// lockPOf returns the P of s that cur holds, locked, or nil.
func (s *Scheduler) lockPOf(cur *G) *P {
	if cur == nil || cur.s != s {
		return nil
	}
	return cur.lockP()
}
