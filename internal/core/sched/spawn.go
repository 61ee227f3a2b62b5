package sched

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/runq"
)

// Spawn makes t runnable. The caller is cur, which may be nil.
func (s *Scheduler) Spawn(cur *G, t host.Task) {
	if slot := s.BeginSpawn(cur); slot != nil {
		*slot = t
		cur.EndSpawn()
		return
	}
	if cur != nil && cur.s == s && cur.class != nil {
		cur.class.Spawn(t)
		return
	}
	s.global.pushTask(t)
	s.notify(urgent)
}

// BeginSpawn is for a Task that is too large to pass around. If cur has a P and no Class, it
// returns a slot for the caller to fill, before it calls EndSpawn.
func (s *Scheduler) BeginSpawn(cur *G) *host.Task {
	if cur == nil || cur.s != s || cur.class != nil {
		return nil
	}
	p := cur.lockP()
	if p == nil {
		return nil
	}
	if p.tasks.Full() {
		s.global.takeOver(p, 0, runq.Size/2)
	}
	p.fresh++
	p.count.spawned++
	return p.tasks.Extend()
}

// EndSpawn makes the Task of BeginSpawn runnable.
func (g *G) EndSpawn() {
	if recorder.On() {
		g.p.recordTask(g.p.tasks.At(g.p.tasks.Len() - 1))
	}
	switch p := g.p; {
	case p.tasks.Full() && p.beginDrain(g):
		p.unlockAndNotify(2)
		g.drain(p)
	case p.quiet():
		p.lock.Unlock()
	default:
		p.unlockAndNotify(2)
	}
}

// NewG returns a G of s for a goroutine that the host has created, stopped.
// Start makes it runnable.
func (s *Scheduler) NewG(class *Class) *G { return &G{s: s, class: class, status: parking} }

// Start makes g, from NewG, runnable.
func (g *G) Start() {
	g.s.shared.spawned.Add(1)
	if recorder.On() {
		(*P)(nil).recordSpawn(g.Number())
	}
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
	if q := &s.global; q.classes.n > 0 {
		q.lock.Lock()
		q.classes.eachTask(func(*host.Task) { n++ })
		q.lock.Unlock()
	}
	for _, p := range s.allPs() {
		n += p.tasks.Len()
	}
	return n
}

// Offers returns how many Tasks g, the caller, has left for thieves to take. It is a hint.
func (g *G) Offers() int {
	switch {
	case g == nil || g.p == nil:
		return 0
	case g.class != nil:
		return g.class.queue.Len()
	}
	return g.p.tasks.Len()
}

// EachTask calls f for every G that has not started. Nothing else may be
// running.
func (s *Scheduler) EachTask(f func(*host.Task)) {
	for _, p := range s.allPs() {
		p.tasks.Each(f)
	}
	s.global.tasks.Each(f)
	s.global.classes.eachTask(f)
}

// lockPOf returns the P of s that cur holds, locked, or nil.
func (s *Scheduler) lockPOf(cur *G) *P {
	if cur == nil || cur.s != s {
		return nil
	}
	return cur.lockP()
}

// LockNewestTask returns the newest Task of the P of g, the caller, or nil. The
// caller may change it, and must then call UnlockTask.
func (g *G) LockNewestTask() *host.Task {
	if g.p == nil || g.p.tasks.Len() <= 0 {
		return nil
	}
	p := g.lockP()
	if p == nil {
		return nil
	}
	if n := p.tasks.Len(); n > 0 {
		return p.tasks.At(n - 1)
	}
	p.lock.Unlock()
	return nil
}

// UnlockTask ends LockNewestTask.
func (g *G) UnlockTask() { g.p.lock.Unlock() }
