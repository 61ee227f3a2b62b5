package sched

// In deterministic mode there is one P, which is never idle, and the host has one
// thread running. A Policy stands in for the P's queues. Whoever has no P still uses
// the global queue, from which Gs pass to the Policy in order.

// A Policy holds the runnable Gs, and decides which is next. Add, Pick and ChoresDue
// are called with the P locked.
type Policy interface {
	// Add takes a runnable G. If outside, it came by the global queue.
	Add(g *G, outside bool)
	// Pick gives up the G to run, or nil if there is none or chores have become due.
	// The caller, running, is a candidate too unless it is nil, and is not kept.
	Pick(running *G) *G
	// ChoresDue reports whether DoChores is to be called, on a carrier, before Pick.
	ChoresDue() bool
	DoChores()
	// Idle is called on a carrier when Pick has found nothing.
	Idle()
	// Away is told of a G that has lost the P while it waits in the host or the kernel.
	Away(g *G)
	// Judge is asked by sysmon about the G that has had the P for so many rounds.
	Judge(g *G, rounds int64) (blocked, overlong bool)
}

// SetPolicy is called once, before s runs a G.
func (s *Scheduler) SetPolicy(policy Policy) { s.policy = policy }

// admit passes the global queue, and then g unless it is nil, to the Policy.
func (p *P) admit(g *G) {
	s := p.s
	for s.global.gs.Len() > 0 {
		s.global.lock.Lock()
		arrived := s.global.gs.next().Pop()
		s.global.lock.Unlock()
		s.policy.Add(arrived, true)
	}
	if g != nil {
		s.policy.Add(g, false)
	}
}

// pickSerial is pick. A choice that Reschedule has made waits in runnext.
func (p *P) pickSerial(running *G) *G {
	if g := p.runnext; g != nil {
		p.runnext = nil
		return g
	}
	p.admit(nil)
	return p.s.policy.Pick(running)
}

func (p *P) choresDueSerial() bool { return p.runnext == nil && p.s.policy.ChoresDue() }

// Reschedule lets the Policy choose between g, the caller, and the other runnable Gs.
func (g *G) Reschedule() {
	if p := g.lockP(); p != nil {
		if !p.choresDueSerial() {
			p.runnext = p.pickSerial(g)
		}
		stays := p.runnext == g
		if stays {
			p.runnext = nil
			p.tick++
		}
		if p.lock.Unlock(); stays {
			return
		}
	}
	g.stop(yielding)
}

// Requeue makes g runnable, whose wait in the host is over, in the host's stead.
func (g *G) Requeue() {
	g.ctx.MarkRunnable()
	g.s.global.push(g)
}

func (p *P) inspectSerial(g *G, tick uint32) (retake bool) {
	w := &p.watch
	if w.since++; tick != w.tick {
		w.tick, w.since = tick, 0
	}
	var overlong bool
	if w.block, overlong = p.s.policy.Judge(g, w.since); w.block {
		w.retake = tick
	} else if overlong {
		p.expired = tick
		g.ctx.Interrupt()
	}
	return w.block
}
