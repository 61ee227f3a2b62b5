package sched

import "github.com/baton/baton/internal/core/host"

// findWork is what the carrier g does when its P's queues are empty. It returns
// when they are not, or when g has given the P up.
func (g *G) findWork(p *P) {
	s := p.s
	if host.Deterministic {
		s.policy.Idle()
		return
	}
	for !p.retired() {
		if p.takeTimers(p) ||
			s.global.refill(p) ||
			p.takeNetwork() ||
			g.spin(p) ||
			s.global.refill(p) {
			g.stopSpinning(p)
			return
		}
		if !g.rest(p) {
			return
		}
		if p.queued() > 0 { // the network woke it
			g.stopSpinning(p)
			return
		}
	}
	g.stopSpinning(p)
	g.Release()
}

// takeTimers runs the due timers of from, and reports whether p now has work.
func (p *P) takeTimers(from *P) bool {
	if from.Timers.Next() == host.Forever {
		return false
	}
	from.Timers.Run(host.Now(), timerBatch)
	p.s.free.trim(p)
	return p.queued() > 0
}

// takeNetwork polls without blocking, and reports whether p now has work.
func (p *P) takeNetwork() bool {
	return p.s.pollNet() && p.queued() > 0
}

// An M spins for this long while other Ps run, as waking it takes about as long.
const spinTime = 50 * host.Microsecond

// spin watches the other Ps and the global queue for a while, and reports
// whether p now has work.
func (g *G) spin(p *P) bool {
	s := p.s
	// An M that only spins and naps does no chores, yet those it waits for may need its thread.
	if p.wokeHost || s.idle.available.Load() == 0 || host.Now() >= p.clock.nextBreath {
		p.breathe()
	}
	for _, other := range s.allPs() {
		if other != p && (!other.busy || other.Timers.Next() < host.Now()-clockPeriod) && p.takeTimers(other) {
			return true
		}
	}
	if s.Procs() == 1 || !g.startSpinning() {
		return false
	}
	start := host.Now()
	for now, refusals := start, 0; now-start < spinTime && refusals < 2; {
		targets, running := p.sight()
		if targets == 0 && running == 0 && !p.fed {
			return false
		}
		now = pause(now + glance)
		if targets > 0 {
			if p.steal(now) {
				return true
			}
			if !p.fed {
				refusals++
			}
		}
		if p.takeTimers(p) || s.global.refill(p) || p.takeNetwork() {
			return true
		}
	}
	return false
}

// pause spins until the time until, and returns the time.
func pause(until int64) int64 {
	for {
		host.Pause(8)
		if now := host.Now(); now >= until {
			return now
		}
	}
}
