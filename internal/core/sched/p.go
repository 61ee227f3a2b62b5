package sched

import (
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/runq"
	"github.com/baton/baton/internal/core/timer"
)

// A P is the right to run Gs. Only its owner adds to its queues, so an idle P's
// are empty.
//
// One lock guards all of it. Taking that also tells the owner whether sysmon has
// taken the P.
type P struct {
	_ host.Pad

	lock    pLock
	tick    uint32 // counts the Gs that were given the P; a hint for thieves and sysmon
	owner   *G
	runnext *G // readied by the running G, and runs after it
	s       *Scheduler

	picks     uint32 // counts calls of pick, for its turns
	fresh     int32  // how many of tasks the running G spawned
	countdown int32  // picks until the next look at the clock
	busy      bool   // the owner runs a G's function, not the scheduler; a hint
	agingDue  bool   // it is time to start the oldest Task
	globalDue bool   // and one of the global queue
	outOfTurn bool   // the last pick was one of those
	classed   bool   // the Scheduler has had a Class; set without the lock, and never cleared
	wokeHost  bool   // a foreign G was woken from here, and wants the thread

	// Written by sysmon, without the lock.
	poked   bool   // look at the clock at the next pick
	expired uint32 // the tick of a G that has outstayed its slice

	burst burst
	free  freeStack
	made  int // carriers
	count counters

	local runq.Ring[*G]        // started Gs, taken from the front
	tasks runq.Ring[host.Task] // unstarted Gs, taken from the back

	// These belong to the M that holds the P.
	turn      turn // guarded by lock, unless a carrier holds the P
	clock     clock
	sightings []sighting // of the other Ps, by index
	activity  uint64     // see othersActive
	nextFeed  int64      // see feedPeriod
	fed       bool       // it has had Gs from the global queue since it last rested

	_      host.Pad
	Timers timer.Heap
	_      host.Pad

	id    int
	taken bool  // not idle; guarded by idleState.lock
	watch watch // sysmon's own
}

func newP(s *Scheduler, id int) *P {
	p := &P{s: s, id: id, tick: 1, classed: s.classed}
	p.Timers.Waker = s
	p.lock.door = new(door)
	return p
}

// give makes g the owner of the locked P. If g is runnable, it now counts as
// running.
func (p *P) give(g *G) {
	p.owner, g.p, g.door = g, p, p.lock.door
	p.busy = g.status != dead
	p.tick++
	if g.status < dead {
		g.status = running
	}
}

// queued returns the number of Gs that wait on p. Without the lock it is a hint.
func (p *P) queued() int {
	n := p.local.Len() + p.tasks.Len()
	if p.runnext != nil {
		n++
	}
	return n
}

// retired reports whether SetProcs has taken p out of use.
func (p *P) retired() bool { return p.id >= p.s.Procs() }

// pushBack queues g behind the other started Gs.
func (p *P) pushBack(g *G) {
	if recorder.On() && g.class == nil {
		p.record(event.Queued, event.Local, g.Number(), 0)
	}
	if host.Deterministic {
		p.admit(g)
		return
	}
	if g.class != nil {
		g.class.push(member{g: g})
		return
	}
	if p.local.Full() {
		p.s.global.takeOver(p, runq.Size/2, 0)
	}
	p.local.PushBack(g)
}

// One pick in so many starts at a later queue, so that no chain of Gs that
// ready or spawn each other keeps the rest waiting.
const (
	globalTurn = 7 * localTurn / 2
	localTurn  = 16
)

// pick removes the G that is to run next on the locked P. It returns a started
// G; or, if that is nil, whether p.tasks ends with a Task to start.
//
// Tasks run youngest generation first, so that a tree of Gs is walked depth
// first and few of them have stacks at once; siblings run oldest first.
func (p *P) pick() (g *G, task bool) {
	if host.Deterministic {
		return p.pickSerial(nil), false
	}
	if p.classed {
		return p.pickByClass()
	}
	if p.fresh > 0 {
		p.fileFresh()
	}
	return p.pickStandard()
}

func (p *P) pickStandard() (g *G, task bool) {
	p.outOfTurn = false
	if p.picks++; p.picks%(localTurn/2) == 0 {
		if g, task = p.pickFairly(); g != nil || task {
			return g, task
		}
	}
	if g = p.runnext; g != nil {
		p.runnext = nil
		p.count.runnextHits++
		return g, false
	}
	if p.tasks.Len() > 0 {
		p.count.localPops++
		return nil, true
	}
	return p.popLocal(), false
}

// pickNext is the commonest case of pick, small enough to be inlined. It returns
// nil in all others.
func (p *P) pickNext() *G {
	g := p.runnext
	if g == nil || p.classed || p.fresh > 0 || p.outOfTurn || (p.picks+1)%(localTurn/2) == 0 {
		return nil
	}
	p.picks++
	p.runnext = nil
	p.count.runnextHits++
	return g
}

// fileFresh orders the Tasks that the last G spawned. If that G was started out of
// turn, they wait at the old end, lest the walk be left off for another.
func (p *P) fileFresh() {
	n := min(int(p.fresh), p.tasks.Len())
	if p.fresh = 0; !p.outOfTurn {
		p.tasks.ReverseBack(n)
		return
	}
	for range n {
		p.tasks.PushFront(p.tasks.PopBack())
	}
}

func (p *P) pickFairly() (g *G, task bool) {
	walking := p.tasks.Len() > 0
	switch global := &p.s.global; {
	case p.picks%globalTurn == 0 && global.queued() > 0:
		g, task = global.popOne(p, !walking || p.globalDue)
		p.globalDue, p.outOfTurn = p.globalDue && !task, task && walking
		return g, task
	case p.picks%localTurn == 0 && !p.burst.draining:
		return p.popLocal(), false
	case !walking:
		return nil, false
	case p.agingDue:
		p.agingDue, p.outOfTurn = false, true
		p.tasks.PushBack(p.tasks.PopFront())
	}
	p.count.localPops++
	return nil, true
}

func (p *P) popLocal() *G {
	if p.local.Len() == 0 {
		return nil
	}
	p.count.localPops++
	return p.local.PopFront()
}
