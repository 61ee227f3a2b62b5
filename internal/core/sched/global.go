package sched

import (
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/runq"
)

// The globalQueue holds the runnable Gs that no P has: the overflow of the local
// queues, preempted Gs, and those spawned or readied by a caller without a P.
type globalQueue struct {
	_          host.Pad
	lock       host.Lock
	tasksFirst bool // alternates, so that neither kind starves the other
	spawned    uint64
	gs         startedQueue
	tasks      runq.Queue[host.Task]
	classes    classQueues
}

// A startedQueue is two queues, served in turn. A G that has lost its P only by a wait
// outside baton takes the second, so as not to go behind a long backlog each time.
type startedQueue struct {
	ordinary, returned runq.Queue[*G]
	returnedFirst      bool
}

func (q *startedQueue) Len() int { return q.ordinary.Len() + q.returned.Len() }

// next returns the queue whose turn it is.
func (q *startedQueue) next() *runq.Queue[*G] {
	if q.returnedFirst = !q.returnedFirst; q.returned.Len() > 0 && (q.returnedFirst || q.ordinary.Len() == 0) {
		return &q.returned
	}
	return &q.ordinary
}

// queued returns the number of Gs. Without the lock it is a hint.
func (q *globalQueue) queued() int { return q.gs.Len() + q.tasks.Len() + q.classes.n }

func (q *globalQueue) push(g *G) {
	if g.class != nil {
		g.class.push(member{g: g})
		return
	}
	q.lock.Lock()
	if recorder.On() {
		(*P)(nil).record(event.Queued, event.Global, g.Number(), 0)
	}
	if g.returning && !host.Deterministic {
		q.gs.returned.Push(g)
	} else {
		q.gs.ordinary.Push(g)
	}
	g.returning = false
	q.lock.Unlock()
}

func (q *globalQueue) pushTask(t host.Task) {
	if recorder.On() {
		(*P)(nil).recordTask(&t)
	}
	q.lock.Lock()
	q.tasks.Push(t)
	q.spawned++
	q.lock.Unlock()
}

// takeOver takes the oldest gs started and tasks unstarted Gs of the locked P.
func (q *globalQueue) takeOver(p *P, gs, tasks int) {
	q.lock.Lock()
	if recorder.On() {
		p.recordMoves(&p.local, 0, gs, event.Global)
		p.recordMoves(nil, 0, tasks, event.Global)
	}
	q.gs.ordinary.PushFrom(&p.local, gs)
	q.tasks.PushFrom(&p.tasks, tasks)
	q.lock.Unlock()
}

// tasksTurn reports whether the locked queue is to give up Tasks, not started Gs.
func (q *globalQueue) tasksTurn() bool {
	q.tasksFirst = !q.tasksFirst
	return q.gs.Len() == 0 || q.tasksFirst && q.tasks.Len() > 0
}

// popOne takes one G for the locked P, with the results of P.pick. It leaves the
// Tasks alone unless told otherwise.
func (q *globalQueue) popOne(p *P, tasksToo bool) (g *G, task bool) {
	if !tasksToo && q.gs.Len() == 0 {
		return nil, false
	}
	q.lock.Lock()
	if tasksToo && q.tasksTurn() {
		task = q.tasks.PopTo(&p.tasks, 1) == 1
	} else if q.gs.Len() > 0 {
		g = q.gs.next().Pop()
	}
	q.lock.Unlock()
	if g != nil || task {
		p.count.globalPops++
	}
	return g, task
}

// A P comes back for a few Tasks no more often than this, as each visit slows
// whoever is spawning them.
const feedPeriod = 10 * host.Microsecond

// refill moves p's share of the queue to p, and reports whether it moved any.
func (q *globalQueue) refill(p *P) bool {
	if q.queued() == 0 {
		return false
	}
	if q.classes.n > 0 { // which pick takes from here
		p.classed = true // NewClass has set that, but p may not have seen it
		return true
	}
	if p.fed && q.gs.Len() == 0 && q.tasks.Len() < runq.Size/2 {
		pause(p.nextFeed)
	}
	p.lock.Lock()
	n := q.share(p)
	p.fed = true
	p.lock.Unlock()
	return n > 0
}

// share moves a batch of Tasks or of started Gs to the locked P, and returns its size.
func (q *globalQueue) share(p *P) (n int) {
	if p.fresh > 0 {
		p.fileFresh()
	}
	q.lock.Lock()
	if q.tasksTurn() {
		n = q.tasks.PopTo(&p.tasks, runq.Size/2)
		if recorder.On() {
			p.recordMoves(nil, p.tasks.Len()-n, n, event.Unstarted)
		}
		p.fresh, p.nextFeed = int32(n), host.Now()+feedPeriod
	} else {
		n = q.popShare(p)
	}
	q.lock.Unlock()
	p.count.globalPops += uint64(n)
	return n
}

// popShare moves p's share of the started Gs to p. Both are locked. A P whose Gs run
// for long takes one at a time, lest a G that is readied on it wait behind them all.
func (q *globalQueue) popShare(p *P) int {
	n := q.gs.next().PopTo(&p.local, min(q.queued()/p.s.Procs()+1, runq.Size/2, 4*int(p.clock.stride)+1))
	if recorder.On() {
		p.recordMoves(&p.local, p.local.Len()-n, n, event.Local)
	}
	return n
}

// takeGlobalShare is refill for a P that is not idle. It does nothing if the P's own
// queues are long, as they might overflow back.
func (p *P) takeGlobalShare() {
	if q := &p.s.global; q.gs.Len()+q.tasks.Len() > 0 && p.queued() < runq.Size/4 {
		p.lock.Lock()
		q.share(p)
		p.unlockAndNotify(longQueue)
	}
}
