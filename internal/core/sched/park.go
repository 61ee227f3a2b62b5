package sched

import (
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/runq"
)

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
	if g.Leave(why) {
		g.ctx.Switch()
	}
	g.Arrive()
}

// Commit saves the coming Park of g, the caller, an atomic instruction. It must be
// called before anybody can find g to ready it, and Park must follow at once.
//
//go:norace
func (g *G) Commit() {
	if g.s != nil {
		host.Pin()
		host.Publish(&g.wait, waitCommitted)
	}
}

// uncommit undoes Commit, before work that Ready should not wait for.
func (g *G) uncommit() {
	if g.wait.Load() == waitCommitted {
		host.Publish(&g.wait, waitNone)
	}
}

// Leave is the first part of Park, for callers that spell that out to save a frame.
//
//go:norace
func (g *G) Leave(why host.Reason) (mustSwitch bool) { return g.leave(parking, why) }

// Arrive is the last part of Park.
//
//go:norace
func (g *G) Arrive() {
	g.ctx.Arrive(settle)
	g.Pace = nil
	host.Publish(&g.wait, waitNone)
}

//go:norace
func settleForeign(c *host.Context) {
	if !GOf(c).wait.CompareAndSwap(waitNone, waitParked) {
		host.Wake(c)
	}
}

// Ready ends g's Park.
//
//go:norace
func (g *G) Ready(cause Cause) { g.ReadyBy(Current(), cause) }

// ReadyBy is Ready for a caller that knows its own G, cur, which may be nil.
//
//go:norace
func (g *G) ReadyBy(cur *G, cause Cause) {
	s := g.s
	if g.wait.Load() != waitParked && g.notifyEarly(cause) {
		return
	}
	recording := recorder.On()
	if recording {
		g.recordReady(cur, cause)
	}
	if s == nil {
		if cur != nil && cur.p != nil {
			cur.p.wokeHost = true
		}
		host.Wake(&g.ctx)
		return
	}
	g.ctx.MarkRunnable()
	var p *P
	switch {
	case cur == nil || cur.s != s:
	case cur.enter():
		p = cur.p
	default:
		p = cur.lockP()
	}
	if p == nil {
		s.shared.readied[cause].Add(1)
		s.global.push(g)
		s.notify(urgent)
		return
	}
	p.count.readied[cause]++
	g.received = cause == DirectSend
	switch old := p.runnext; {
	case host.Deterministic || g.class != nil:
		p.pushBack(g)
	case cause == Netpoll && (s.global.gs.Len() > 0 || p.local.Len() >= runq.Size/2):
		s.global.push(g) // under overload, requests are served in the order that they came
	case old == nil:
		p.runnext = g
	case cause >= Netpoll:
		p.pushBack(g) // these come in batches, which keep their order
	default:
		p.runnext = g
		p.pushBack(old)
	}
	if recording && p.runnext == g {
		p.record(event.Queued, event.RunNext, g.Number(), 0)
	}
	if p.quiet() {
		p.lock.Unlock()
	} else {
		p.unlockAndNotify(longQueue)
	}
}

// notifyEarly reports whether it has told g, before g stopped, that it is ready.
//
//go:norace
func (g *G) notifyEarly(cause Cause) bool {
	host.AwaitChange(&g.wait, waitCommitted)
	if !g.wait.CompareAndSwap(waitNone, waitNotified) {
		return false
	}
	if g.s != nil {
		g.s.shared.readied[cause].Add(1)
	}
	return true
}

// Yield lets other Gs run before g, the caller, goes on.
func (g *G) Yield() { g.stop(yielding) }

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
	chores := p.choresDue() || p.classed && p.outranked(g)
	p.lock.Unlock()
	if over {
		g.stop(queueing)
	} else if chores {
		g.Yield()
	}
}

// GiveWay is a Checkpoint of the caller, if it is a G that the host cannot interrupt and some
// Class has Gs waiting. Otherwise it costs one load.
//
//go:norace
func GiveWay() {
	if !host.Interrupts && !host.Race && uint32(recorder.Attention.Word.Load()) != 0 {
		checkpointCaller()
	}
}

func checkpointCaller() {
	if g := Current(); g.Scheduled() {
		g.Checkpoint()
	}
}

// stop has g, the caller, which stays runnable, let others run.
func (g *G) stop(as status) {
	if g.leave(as, host.Runnable) {
		g.ctx.Switch()
		g.ctx.Arrive(settle)
	}
}

// leave gives g's P to the next G, and aims at that. What becomes of g is for
// settle to do, once g has really stopped. If leave returns false, g has stopped
// in some other way, or had no need to, and runs again.
//
//go:norace
func (g *G) leave(as status, why host.Reason) (mustSwitch bool) {
	wait := g.wait.Load()
	switch {
	case as == parking && wait == waitNotified:
		return false
	case g.s == nil:
		host.Suspend(&g.ctx, why, settleForeign)
		return false
	}
	if recorder.On() {
		g.recordStop(as, why)
	}
	g.status = as
	p := g.p
	if !g.enter() {
		p = g.lockP()
	}
	switchable := p != nil && g.ctx.CanSwitch()
	if wait == waitCommitted {
		if !switchable {
			g.uncommit()
		}
		host.Unpin()
	}
	if !switchable {
		g.suspend(p, why)
		return false
	}
	var next *G
	var task bool
	if !p.choresDue() {
		if next = p.pickNext(); next == nil {
			next, task = p.pick()
		}
		if next == nil && !task && as == yielding && p.s.global.queued() == 0 && !host.Deterministic {
			p.give(g)
			p.beginTurn(g)
			if recorder.On() {
				p.recordRun(g)
			}
			p.lock.Unlock()
			host.Breathe()
			return false
		}
	}
	if next == nil || !next.ctx.Seated() {
		g.uncommit()
		next = p.carrierFor(next, task)
	}
	p.give(next)
	if recorder.On() {
		p.recordRun(next)
	}
	host.Aim(&g.ctx, &next.ctx, why, settle)
	return true
}

// settle finishes a Switch, with the P still locked.
func settle(c *host.Context) {
	g := GOf(c)
	p := g.p
	switch g.status {
	case parking:
		p.count.parks++
		if g.wait.Load() == waitCommitted {
			host.Publish(&g.wait, waitParked)
			p.lock.Unlock()
			return
		}
		if g.wait.CompareAndSwap(waitNone, waitParked) {
			p.lock.Unlock()
			return
		}
		g.ctx.MarkRunnable()
		p.pushBack(g)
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
