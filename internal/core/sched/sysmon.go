package sched

import (
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
)

// Sysmon watches the Ps from outside. Inspect only looks and marks, so that it
// can run on a thread that may not allocate, lock or store a pointer. Tend acts.
//
// Inspect reads and marks single words of a P, with no ordering. A mark that is lost or
// seen late is made again in the next round, and Tend checks again under the lock.

const (
	// SysmonPeriod is how often Inspect should be called while any P is in use.
	SysmonPeriod = host.Millisecond

	// A G may keep others waiting for this long.
	slice = 10 * host.Millisecond
)

// A watch is what sysmon knows of a P.
type watch struct {
	tick    uint32
	since   int64  // when tick was first seen
	retake  uint32 // the tick of a G from which Tend is to take the P
	block   bool   // because that G is blocked
	stirred uint32 // the tick at the last call of Stirred
}

// Active reports whether any P runs a G. It is a hint.
func (s *Scheduler) Active() bool {
	for _, p := range s.allPs() {
		if p.busy {
			return true
		}
	}
	return false
}

// Stirred reports whether any G has been run since the last call.
func (s *Scheduler) Stirred() (stirred bool) {
	for _, p := range s.allPs() {
		tick := p.tick
		stirred, p.watch.stirred = stirred || tick != p.watch.stirred, tick
	}
	return stirred
}

// Inspect preempts the Gs that have outstayed their slice. It reports whether any
// P is in use, and whether Tend has work.
func (s *Scheduler) Inspect(now int64) (active, tend bool) {
	for _, p := range s.allPs() {
		tend = p.inspect(now) || tend
	}
	active = s.Active()
	wakeBy := s.idle.wakeBy.Load()
	unattended := s.nextTimer() < wakeBy || wakeBy == host.Forever && s.netUnwatched()
	unattended = unattended || s.idle.wakeFor.Load() == casual && s.Runnable() > 0
	return active, tend || unattended || active && s.netNeglected(now, 2*slice)
}

func (p *P) inspect(now int64) (retake bool) {
	w, tick, g := &p.watch, p.tick, p.owner
	if g == nil || !p.busy {
		return false
	}
	if host.Deterministic {
		return p.inspectSerial(g, tick)
	}
	if tick != w.tick {
		w.tick, w.since = tick, now
	}
	p.poked = true
	if w.block = g.ctx.Blocked(); !w.block {
		if !p.outstayed(now-w.since, now) {
			return false
		}
		warned := p.expired == tick
		p.expired = tick
		// A G that the host cannot stop keeps its thread, and loses its P.
		if g.ctx.Interrupt() || !warned || now-w.since < slice {
			return false
		}
	}
	w.retake = tick
	return true
}

// outstayed reports whether p's G, which has run for at least ran, keeps others
// waiting for too long. A timer that is overdue cuts its slice short.
func (p *P) outstayed(ran, now int64) bool {
	s := p.s
	if ran < SysmonPeriod || s.idle.wakeFor.Load() != never && !p.retired() {
		return false
	}
	return s.nextTimer() < now-SysmonPeriod/2 ||
		(ran >= slice || p.classed && host.Interrupts) && (p.queued()+s.global.queued() > 0 || s.netUnwatched() || p.retired())
}

// Tend does what Inspect found to do. It returns how many Ps it took from
// blocked Gs.
func (s *Scheduler) Tend() (blocked int) {
	for _, p := range s.allPs() {
		w := &p.watch
		if w.retake != p.tick || !p.lock.Visit() {
			continue
		}
		switch {
		case w.retake != p.tick || !p.busy:
			p.lock.Unlock()
			continue
		case w.block:
			p.count.handoffs++
			p.away()
			blocked++
		default:
			p.count.preemptions++
			if recorder.On() {
				p.record(event.HandedOff, event.Unstoppable, p.owner.ctx.KnownNumber(), 0)
			}
		}
		p.lock.door = new(door)
		p.handOff()
	}
	if s.netNeglected(host.Now(), slice) {
		s.pollNet()
	}
	s.recheck(nil, host.Forever)
	return blocked
}
