package sched

import "github.com/baton/baton/internal/core/host"

// handOff takes the locked P from its owner, unlocks it, and finds it another M
// if it has work.
func (p *P) handOff() {
	s := p.s
	p.owner, p.busy = nil, false
	if p.retired() {
		if g := p.runnext; g != nil {
			p.runnext = nil
			p.pushBack(g)
		}
		s.global.takeOver(p, p.local.Len(), p.tasks.Len())
	}
	work := p.queued() > 0
	host.Pin()
	p.lock.Unlock()
	if work {
		s.startM(p, false)
	} else {
		s.idle.lock.Lock()
		s.idle.pushP(p)
		s.unlockIdle()
		s.recheck(nil, host.Forever)
	}
	host.Unpin()
}

// Release gives up g's P, if it has one. The caller is g.
func (g *G) Release() {
	if p := g.lockP(); p != nil {
		g.p = nil
		p.handOff()
	}
}

// Block gives up g's P, as g, the caller, is about to wait in the host or the
// kernel.
func (g *G) Block() { g.Lose(g.p) }

// HeldP returns the P on which g, the caller, seems to be running its function,
// or nil.
func (g *G) HeldP() *P {
	if g.status != running {
		return nil
	}
	return g.p
}

// Lose takes p, which may be nil, from g, if g is still running on it. Any thread
// may call it.
func (g *G) Lose(p *P) {
	if p == nil {
		return
	}
	if p.lock.Lock(); p.owner != g || !p.busy {
		p.lock.Unlock()
		return
	}
	p.count.handoffs++
	p.handOff()
}

// HasP reports whether g, the caller, still had its P a moment ago.
//
//go:nosplit
func (g *G) HasP() bool { return g.p != nil && g.p.owner == g }

// acquireP takes an idle P for g, the caller, if there is one.
func (g *G) acquireP() bool {
	i := &g.s.idle
	if i.available.Load() == 0 {
		return false
	}
	host.Pin()
	i.lock.Lock()
	var p *P
	if len(i.ps) > 0 {
		p = i.popP()
	}
	g.s.unlockIdle()
	if p != nil {
		p.lock.Lock()
		p.give(g)
		p.lock.Unlock()
	}
	host.Unpin()
	return p != nil
}

// Rejoin has g, the caller, which has no P, take one or queue for one.
func (g *G) Rejoin() {
	if !g.acquireP() {
		g.stop(queueing, host.Runnable)
	}
}

// Preempt is for a host that has stopped g between two instructions. It reports
// whether g must queue, because its slice is over or it can get no P. If so, the
// host is to suspend g and call Settle.
func (g *G) Preempt() bool {
	if g.status != running {
		return false
	}
	switch p := g.lockP(); {
	case p == nil:
		if g.acquireP() {
			return false
		}
	case p.expired != p.tick:
		p.lock.Unlock()
		return false
	default:
		p.count.preemptions++
		p.poked = true
		p.owner, p.busy = nil, false
		p.lock.Unlock()
		p.s.startM(p, false)
	}
	g.status = queueing
	return true
}

// Settle queues g, which the host has suspended as Preempt asked.
func (g *G) Settle() { settleSuspended(&g.ctx) }
