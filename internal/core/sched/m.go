package sched

import "github.com/baton/baton/internal/core/host"

// An M is a carrier that the host schedules: it holds a P, or sleeps in
// idleState.ms until it is given one. When it starts a G or switches to one, that
// G carries on as the M, on the same thread.

// startM has a sleeping M, or a new one, look for work on p. If spinning, the
// caller has counted that M in idleState.spinning. The caller is pinned.
func (s *Scheduler) startM(p *P, spinning bool) {
	s.idle.lock.Lock()
	g := s.idle.ms.pop()
	s.idle.lock.Unlock()
	p.lock.Lock()
	if g == nil && host.WakesSeated {
		g = p.getFree()
	}
	sleeping := g != nil
	if !sleeping {
		g = &G{s: s}
		s.shared.msStarted.Add(1)
	}
	g.status, g.spinning = dead, spinning
	p.give(g)
	p.lock.Unlock()
	if sleeping {
		host.Wake(&g.ctx)
	} else {
		host.Start(&g.ctx, &s.program)
	}
}

// stopM puts the carrier g, which has no P, to sleep until startM; or dismisses
// it, if enough Ms sleep already.
func (g *G) stopM() {
	if g.s.idle.ms.n > g.s.Procs() {
		g.status = dismissed
		return
	}
	host.Suspend(&g.ctx, host.Dead, settleM)
}

func settleM(c *host.Context) {
	g := GOf(c)
	i := &g.s.idle
	i.lock.Lock()
	i.ms.push(g)
	i.lock.Unlock()
}

// awaitP is for a carrier that has lost its P.
func (g *G) awaitP() {
	if g.s.global.queued() == 0 || !g.AcquireP() {
		g.stopM()
	}
}

// startSpinning reports whether the M g may spin. Spinning Ms must leave most of
// the processors to those that work.
func (g *G) startSpinning() bool {
	if !g.spinning {
		i := &g.s.idle
		i.lock.Lock()
		if g.spinning = 2*i.spinning < min(g.s.Procs(), host.CPUs()); g.spinning {
			i.spinning++
		}
		g.s.unlockIdle()
	}
	return g.spinning
}

// stopSpinning is for an M that has found work on p. Nobody was woken while it
// spun, so it must pass the watch on.
func (g *G) stopSpinning(p *P) {
	if g.spinning {
		g.spinning = false
		g.s.idle.lock.Lock()
		g.s.idle.spinning--
		g.s.unlockIdle()
		g.s.recheck(p, host.Now()+2*SysmonPeriod)
	}
}
