//go:build !batonruntime

package sched

import "github.com/baton/baton/internal/core/host"

// What the library needs of a G because it cannot see into the host.

// A G looks at this many of its P's newest Tasks for one to take back.
const unspawnDepth = 8

// Unspawn takes back the Task of job, unless that has left the newest part of g's
// queue, and reports whether it did. The caller is g, which is to run job as a call.
func (g *G) Unspawn(job host.Job) (found bool) {
	if !g.ctx.CanSwitch() { // job would find itself locked to a thread
		return false
	}
	p := g.lockP()
	if p == nil {
		return false
	}
	for n, i := p.tasks.Len(), 1; i <= min(n, unspawnDepth); i++ {
		if found = p.tasks.At(n - i).Is(job); found {
			p.tasks.Remove(n - i)
			p.fresh = max(p.fresh-1, 0)
			p.count.localPops++
			break
		}
	}
	p.lock.Unlock()
	return found
}

// Continue is for g, the caller, which may be nil, when job's function has returned.
// If the G that is to run next is another Task of job, g becomes that, and Continue
// returns its function.
func (g *G) Continue(job host.Job) func() {
	if !g.Scheduled() || !g.ctx.CanSwitch() {
		return nil
	}
	p := g.lockP()
	if p == nil {
		return nil
	}
	var f func()
	if p.nextTaskIs(job) && !p.choresDue() {
		p.count.localPops++
		p.count.reused++
		p.outOfTurn = false
		p.tick++
		f = g.ctx.Become(p.tasks.PopBack())
	}
	p.lock.Unlock()
	return f
}

// nextTaskIs reports whether pick would choose a Task of job, for want of rivals.
func (p *P) nextTaskIs(job host.Job) bool {
	n := p.tasks.Len()
	return n > 0 && !p.classed && p.fresh == 0 && p.runnext == nil && (p.local.Len() == 0 || p.burst.draining) && p.s.global.gs.Len() == 0 &&
		!p.agingDue && p.tasks.At(n-1).Is(job)
}

const (
	// Handing a P to another M, and getting one back, takes about this long.
	briefCall = 20 * host.Microsecond
	// While calls are brief, reading the clock for each would cost a tenth of them.
	untimedCalls = 7
)

// Call has g, the caller, run f without a P. But if the last call that was timed was brief, g
// keeps its P, and sysmon takes it if f turns out to block.
func (g *G) Call(f func()) {
	briefCalls := &g.s.sysmon.briefCalls
	wasBrief := briefCalls.Load()
	if !wasBrief {
		g.Block()
	}
	if g.isBrief(f, wasBrief) != wasBrief {
		briefCalls.Store(!wasBrief)
	}
	g.Checkpoint()
}

// isBrief calls f, and reports whether that was brief. If it is expected to be, most calls are
// judged only by whether g has kept its P.
func (g *G) isBrief(f func(), expected bool) bool {
	if expected && g.untimed > 0 {
		g.untimed--
		f()
		return g.HasP()
	}
	g.untimed = untimedCalls
	start := host.Now()
	f()
	return host.Now()-start < briefCall
}
