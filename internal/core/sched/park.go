package sched

import "github.com/baton/baton/internal/core/host"

// A Cause says why a G is readied.
type Cause uint8

// The Causes.
const (
	Other      Cause = iota
	DirectSend       // a sender gave it a value
	Netpoll          // its descriptor is ready
	Timer            // its sleep is over
	causes
)

// Park stops g, the caller, until Ready. Each Park has exactly one Ready, which
// may come first: so a G joins a wait queue, unlocks it, and then parks.
//
//go:norace
func (g *G) Park(why host.Reason) {
	switch {
	case g.wait.Load() == waitNotified:
	case g.s == nil:
		host.Suspend(&g.ctx, why, settleForeign)
	default:
		g.stop(parking, why)
	}
	g.Pace = nil
	host.Publish(&g.wait, waitNone)
}

//go:norace
func settleForeign(c *host.Context) {
	if !GOf(c).wait.CompareAndSwap(waitNone, waitParked) {
		host.Wake(c)
	}
}

// Ready ends g's Park. It never waits for g to stop.
//
//go:norace
func (g *G) Ready(cause Cause) {
	switch {
	case g.wait.Load() != waitParked && g.wait.CompareAndSwap(waitNone, waitNotified):
		if g.s != nil {
			g.s.shared.readied[cause].Add(1)
		}
	case g.s != nil:
		g.enqueue(Current(), cause)
	default:
		if cur := Current(); cur != nil && cur.p != nil {
			cur.p.wokeHost = true
		}
		host.Wake(&g.ctx)
	}
}

// enqueue makes the stopped g runnable, on the P of cur if that has one.
func (g *G) enqueue(cur *G, cause Cause) {
	s := g.s
	g.ctx.MarkRunnable()
	p := s.lockPOf(cur)
	if p == nil {
		s.shared.readied[cause].Add(1)
		s.global.push(g)
		s.notify(urgent)
		return
	}
	p.count.readied[cause]++
	if cause >= Netpoll && p.runnext != nil {
		p.pushBack(g) // these come in batches, which keep their order
	} else {
		p.pushNext(g)
	}
	p.unlockAndNotify(longQueue)
}

// Yield lets other Gs run before g, the caller, goes on.
func (g *G) Yield() { g.stop(yielding, host.Runnable) }

// Checkpoint lets g, the caller, notice that its time is up or its P is gone.
func (g *G) Checkpoint() {
	p := g.lockP()
	if p == nil {
		g.Rejoin()
		return
	}
	over := p.expired == p.tick
	if over {
		p.count.preemptions++
	}
	chores := p.choresDue()
	p.lock.Unlock()
	if over {
		g.stop(queueing, host.Runnable)
	} else if chores {
		g.Yield()
	}
}

// stop gives g's P to the next G, and returns when g runs again. What becomes
// of g meanwhile is for settle to do, once g has really stopped.
func (g *G) stop(as status, why host.Reason) {
	g.status = as
	p := g.lockP()
	if p == nil || !g.ctx.CanSwitch() {
		g.suspend(p, why)
		return
	}
	var next *G
	var task bool
	if !p.choresDue() {
		next, task = p.pick()
		if next == nil && !task && as == yielding && p.s.global.queued() == 0 {
			p.give(g)
			p.lock.Unlock()
			host.Breathe()
			return
		}
	}
	if next == nil || !next.ctx.Seated() {
		next = p.carrierFor(next, task)
	}
	p.give(next)
	host.Switch(&g.ctx, &next.ctx, why, settle)
}

// settle finishes a Switch, with the P still locked.
func settle(c *host.Context) {
	g := GOf(c)
	p := g.p
	g.p = nil
	switch g.status {
	case parking:
		p.count.parks++
		if g.wait.CompareAndSwap(waitNone, waitParked) {
			p.lock.Unlock()
			return
		}
		g.ctx.MarkRunnable()
		p.pushNext(g)
	case yielding:
		p.pushBack(g)
	case queueing:
		p.s.global.push(g)
	case pooling:
		p.putFree(g)
		return
	}
	p.unlockAndNotify(longQueue)
}

// suspend stops g in the host's scheduler, as it cannot Switch. Its P, if it has
// one, is p, and locked.
func (g *G) suspend(p *P, why host.Reason) {
	if p != nil {
		p.handOff()
	}
	host.Suspend(&g.ctx, why, settleSuspended)
}

func settleSuspended(c *host.Context) {
	g := GOf(c)
	s := g.s
	g.p = nil
	if g.status == parking {
		s.shared.parks.Add(1)
		if g.wait.CompareAndSwap(waitNone, waitParked) {
			return
		}
		g.ctx.MarkRunnable()
	}
	s.global.push(g)
	s.notify(urgent)
}
