package sched

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/runq"
)

// A G that fills its P's queue with very short Tasks is better off running them
// itself: on another core they would fight it for their WaitGroup, or channel, and
// their memory. So it yields to them, and times that. If they were not so short,
// the P overflows into the global queue for a while.
type burst struct {
	draining bool  // the spawner has yielded, and goes on when the Tasks have run
	short    bool  // the last drain was in time
	since    int64 // when that began
	nextTry  int64
}

const (
	drainTime  = runq.Size * 100 // nanoseconds
	drainPause = host.Millisecond

	// A lone P fights nobody. It drains only to bound its backlog.
	loneBacklog   = 16 * runq.Size
	loneTolerance = 100 * host.Millisecond // a pause shorter than this does not hold it back
)

// beginDrain reports whether the owner of the locked P, whose queue is full, is to
// call drain.
func (p *P) beginDrain(g *G) bool {
	b := &p.burst
	lone := p.s.Procs() == 1
	if !g.Running() || !g.ctx.CanYield() || lone && p.s.global.tasks.Len() < loneBacklog {
		return false
	}
	b.since = host.Now()
	b.draining = b.since >= b.nextTry || lone && b.nextTry-b.since < loneTolerance
	return b.draining
}

func (g *G) drain(p *P) {
	since := p.burst.since
	g.Yield()
	if g.lockP() == nil {
		return
	}
	now := host.Now()
	if g.p == p && p.burst.draining {
		p.judgeDrain(now, true)
	}
	if b := &g.p.burst; now-since > drainPause { // the spawner is not to lose much of its time like that
		b.nextTry = now + 20*(now-since)
	}
	g.p.lock.Unlock()
}

// judgeDrain ends a drain that is over, or late.
func (p *P) judgeDrain(now int64, over bool) {
	b := &p.burst
	limit := int64(drainTime)
	if !b.short { // other Ps may still be running earlier Tasks, and fighting these
		limit *= 3
	}
	switch {
	case now-b.since > limit:
		b.draining, b.short, b.nextTry = false, false, now+drainPause
		p.picks = localTurn - 1 // the spawner's queue is next
	case over:
		b.draining, b.short = false, true
	}
}
