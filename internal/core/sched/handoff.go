package sched

import (
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
)

// handOff takes the locked P from its owner, unlocks it, and finds it another M
// if it has work.
func (p *P) handOff() {
	s := p.s
	p.vacate()
	if p.retired() {
		if g := p.runnext; g != nil {
			p.runnext = nil
			p.pushBack(g)
		}
		s.global.takeOver(p, p.local.Len(), p.tasks.Len())
	}
	work := p.queued() > 0 || host.Deterministic
	host.Pin()
	p.lock.Unlock()
	if work {
		s.startM(p, false)
	} else {
		s.idle.lock.Lock()
		s.idle.pushP(p)
		s.unlockAfterIdling()
	}
	host.Unpin()
}

func (p *P) vacate() {
	if p.owner, p.busy = nil, false; p.classed {
		p.endTurn()
	}
}

// away notes that the owner of the locked P is losing it, as it waits outside baton.
func (p *P) away() {
	if recorder.On() {
		p.record(event.HandedOff, event.BlockedOutside, p.owner.ctx.KnownNumber(), 0)
	}
	if host.Deterministic {
		p.s.policy.Away(p.owner)
	}
}

// Release gives up g's P, if it has one. The caller is g.
func (g *G) Release() {
	if p := g.lockP(); p != nil {
		g.p = nil
		p.handOff()
	}
}

// Block gives up g's P, as g is about to wait in the host or the kernel. The
// caller is g, or its thread.
func (g *G) Block() {
	if p := g.lockP(); p != nil {
		g.p = nil
		p.count.handoffs++
		p.away()
		p.handOff()
	}
}

// HasP reports whether g, the caller, still had its P a moment ago.
//
//go:nosplit
func (g *G) HasP() bool { return g.p != nil && g.p.owner == g }

// AcquireP takes an idle P for g, the caller, if there is one.
func (g *G) AcquireP() bool {
	i := &g.s.idle
	if i.available.Load() == 0 {
		return false
	}
	if host.Pin(); g.HasP() { // a preemption has given it one since it looked
		host.Unpin()
		return true
	}
	i.lock.Lock()
	var p *P
	if len(i.ps) > 0 {
		p = i.popP()
	}
	g.s.unlockIdle()
	if p != nil {
		p.lock.Lock()
		if p.give(g); g.status == running {
			p.beginTurn(g)
			if recorder.On() {
				p.recordRun(g)
			}
		}
		p.lock.Unlock()
	}
	host.Unpin()
	return p != nil
}

// Crowded reports whether other Gs wait for the P of g, the caller. It is a hint.
func (g *G) Crowded() bool { return g.p != nil && g.p.queued() > 0 }

// Rejoin has g, the caller, which has no P, take one or queue for one.
func (g *G) Rejoin() {
	if !g.AcquireP() {
		g.returning = true
		g.stop(queueing)
	}
}

// LeaveRetired moves g, the caller, to another P if SetProcs has taken its own out of use.
func (g *G) LeaveRetired() {
	if g.p != nil && g.p.retired() {
		g.Release()
		g.Rejoin()
	}
}

// Preempt is for a host that has stopped the Running g between two instructions. It reports
// whether g must queue, because its slice is over or it can get no P. If so, the
// host is to suspend g and call Settle.
func (g *G) Preempt() bool {
	switch p := g.lockP(); {
	case p == nil:
		if g.AcquireP() {
			return false
		}
		g.returning = true
	case p.expired != p.tick:
		p.lock.Unlock()
		return false
	default:
		p.count.preemptions++
		if recorder.On() {
			p.record(event.Preempted, event.BySysmon, g.Number(), 0)
		}
		p.poked = true
		p.vacate()
		p.lock.Unlock()
		p.s.startM(p, false)
	}
	g.status = queueing
	return true
}

// Settle queues a G that the host has suspended as Preempt asked.
func Settle(c *host.Context) { settleSuspended(c) }
