package sched

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
)

// carry is the life of a carrier: it becomes one G after another, until it is
// not needed.
func carry(c *host.Context) {
	for g := GOf(c); g.findTask(); g.status = dead {
		host.Run(c)
		if recorder.On() {
			g.recordEnd()
		}
		c.Unload()
	}
}

// Finish is for a host whose Run does not return: g, the caller, has come to the
// end of its function. If Finish returns, g's goroutine is to exit.
func (g *G) Finish() {
	if recorder.On() {
		g.recordEnd()
	}
	g.status = dead
	carry(&g.ctx)
}

// Exit gives up g's P for good, as g's goroutine, the caller, is about to exit.
func (g *G) Exit() {
	if recorder.On() && g.status == running {
		g.recordEnd()
	}
	g.status = dismissed
	g.Release()
}

func exit(c *host.Context) { GOf(c).Exit() }

// findTask does the scheduler's work on the carrier g, until g has been loaded
// with a Task or is to exit.
func (g *G) findTask() bool {
	for g.status == dead {
		p := g.lockP()
		if p == nil {
			g.awaitP()
			continue
		}
		p.busy, g.class = false, nil
		next, task := g.forward, false
		if g.forward = nil; next == nil && !g.spinning { // only findWork ends a spin
			if p.choresDue() {
				p.lock.Unlock()
				if !g.doChores(p) {
					continue
				}
				p.lock.Lock()
			}
			next, task = p.pick()
		}
		switch {
		case task:
			p.load(g)
			p.give(g)
			if recorder.On() {
				p.recordRun(g)
			}
			p.lock.Unlock()
		case next == nil:
			p.lock.Unlock()
			g.findWork(p)
		default:
			g.resume(p, next)
		}
	}
	return g.status == running
}

// resume gives the locked P of the carrier g to next.
func (g *G) resume(p *P, next *G) {
	p.give(next)
	if recorder.On() {
		p.recordRun(next)
	}
	if next.ctx.Seated() && g.ctx.CanSwitch() {
		g.status = pooling
		host.Aim(&g.ctx, &next.ctx, host.Dead, settle)
		g.ctx.Switch()
		g.ctx.Arrive(settle)
		return
	}
	g.p = nil
	p.unlockAndWake(next)
	g.stopM()
}

// load gives the carrier g the Task that pick chose. The thread stays pinned
// until host.Run, so that a stopped world has each G in a queue or on a stack.
func (p *P) load(g *G) {
	p.tasks.PopBackTo(&g.ctx.Task)
	if g.used {
		p.count.reused++
	}
	if p.classed {
		g.class, p.turn.loading = p.turn.loading, nil
	}
	g.status, g.used = running, true
	host.Pin()
}

// carrierFor returns a seated carrier to take over the locked P from a G that is
// stopping. Given what pick returned, it starts a Task, wakes a G that is not
// seated, or looks for work.
func (p *P) carrierFor(next *G, task bool) *G {
	g := p.getFree()
	if g == nil {
		p.makeCarriers()
		g = p.free.pop()
	}
	g.status, g.forward = dead, next
	if task {
		p.load(g)
	}
	return g
}

// unlockAndWake unlocks p, and wakes g, to which p has just been given.
func (p *P) unlockAndWake(g *G) {
	host.Pin()
	p.lock.Unlock()
	host.Wake(&g.ctx)
	host.Unpin()
}
