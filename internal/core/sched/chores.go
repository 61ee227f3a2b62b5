package sched

import "github.com/baton/baton/internal/core/host"

// Chores are what a busy P does between Gs, now and then: run its timers, poll
// the network, and let the host breathe.
//
// Reading the clock costs as much as a switch. So a P reads it only once in a
// stride of picks, which it fits to how long its Gs have been running.
type clock struct {
	now        int64
	stride     int32
	due        bool  // the last reading called for chores
	nextAging  int64 // see P.agingDue
	nextBreath int64
	turnEnds   int64 // from then on the host gets the thread as soon as it wants it
}

const (
	clockPeriod  = 20 * host.Microsecond // a stride should last about this long
	maxStride    = 128
	slowStride   = 4 // with a shorter stride, a P's Gs run for long
	agingPeriod  = 250 * host.Microsecond
	breathPeriod = host.Millisecond
	timerBatch   = 64 // timers run at one go, so that the queues seldom overflow
)

// choresDue reports whether the locked P has chores to do before its next pick.
func (p *P) choresDue() bool {
	if host.Deterministic {
		return p.choresDueSerial()
	}
	p.countdown--
	return (p.countdown < 0 || p.poked) && p.readClock()
}

func (p *P) readClock() bool {
	c := &p.clock
	if c.due {
		return true
	}
	now := host.Now()
	if elapsed := now - c.now; elapsed < clockPeriod && !p.poked {
		c.stride = min(2*c.stride+1, maxStride)
	} else {
		c.stride = int32(int64(c.stride) * clockPeriod / max(elapsed, clockPeriod))
	}
	c.now, p.poked = now, false
	if p.burst.draining {
		p.judgeDrain(now, false)
	}
	p.burst.short = p.burst.short && now-p.burst.since < 8*drainTime
	if now >= c.nextAging {
		c.nextAging, p.agingDue, p.globalDue = now+agingPeriod, true, true
	}
	if now >= c.turnEnds && (p.wokeHost || host.Wanted()) {
		c.nextBreath = now
	}
	c.due = now >= c.nextBreath || now >= p.Timers.Next() || p.retired()
	if p.countdown = c.stride; c.due {
		p.countdown = 0
	}
	return c.due
}

// doChores runs on the carrier g, and reports whether g still has its P.
func (g *G) doChores(p *P) bool {
	s, c := p.s, &p.clock
	if host.Deterministic {
		s.policy.DoChores()
		return true
	}
	if p.classed {
		p.endTurn()
	}
	if c.due, p.countdown = false, c.stride; p.retired() {
		g.Release()
		return false
	}
	p.runTimers(c.now)
	if c.now >= c.nextBreath {
		inUse := s.Procs() // first, as SetProcs stores it last
		for _, retired := range s.allPs()[inUse:] {
			retired.Timers.Run(c.now, timerBatch)
		}
		p.breathe()
		if s.netNeglected(c.now, breathPeriod) {
			// The network could keep p from ever running dry, and these have waited longer.
			p.takeGlobalShare()
			s.pollNet()
		}
	}
	return true
}

func (p *P) runTimers(now int64) {
	p.Timers.Run(now, timerBatch)
	p.s.free.trim(p)
}

// breathe lets the host run its own goroutines. If they keep the thread for
// long, the P takes as long a turn itself.
func (p *P) breathe() {
	c := &p.clock
	before := host.Now()
	p.wokeHost = false
	host.Breathe()
	c.now = host.Now()
	c.turnEnds = c.now + min(c.now-before, slice)
	c.nextBreath = max(c.turnEnds, c.now+breathPeriod)
}
