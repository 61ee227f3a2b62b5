package sched

import (
	"math/bits"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/runq"
)

// A Class is a set of Gs with a priority, and a share of the time that goes to that
// priority. Its runnable Gs wait in one queue, beside the global one and under its lock.
//
// Gs of no Class keep the Ps' queues, and compete as one Class of priority 0 and weight 1.
// Until a Scheduler has a Class, its Ps test one flag and do nothing more.
type Class struct {
	s        *Scheduler
	priority int
	weight   int64

	cpu host.Int64 // nanoseconds
	// Until then, its ordinary turns have given it as much as charity would. It is a hint.
	sated host.Int64

	queue    runq.Queue[member]
	next     *Class // among those whose queue is not empty
	forfeit  int64  // added to its progress, for time that it did not claim
	lastTurn int64
	delays   [DelayBuckets]uint64
}

// A member is a started G or, if that is nil, a Task.
type member struct {
	g     *G
	task  host.Task
	since int64
}

type classQueues struct {
	n           int // members, of all Classes; without the lock a hint
	active      *Class
	standard    Class
	nextCharity host.Int64
}

// A turn is the time for which a P runs one G.
type turn struct {
	class   *Class // nil between turns
	began   int64
	charged int64  // until when
	charity bool   // a higher priority had Gs waiting
	loading *Class // of the Task that pick has chosen
}

const (
	// DelayBuckets is the length of a histogram. Bucket i counts delays below 1<<i
	// microseconds, and the last all the rest.
	DelayBuckets = 24
	// MaxWeight is the largest weight.
	MaxWeight = 1 << 10

	// At a Checkpoint, a G gives way to its equals once it has run for this long.
	quantum = 200 * host.Microsecond
	// A Class can save up so much time.
	mostCredit = 20 * host.Millisecond
	// Lower priorities get one part in so many of the time, between them.
	charityParts = 20
)

// NewClass returns a Class of s.
func (s *Scheduler) NewClass(priority, weight int) *Class {
	s.idle.lock.Lock()
	s.classed = true
	for _, p := range s.allPs() {
		p.classed = true
	}
	s.idle.lock.Unlock()
	return &Class{s: s, priority: priority, weight: int64(weight)}
}

// Spawn makes t runnable, in c.
func (c *Class) Spawn(t host.Task) {
	c.s.shared.spawned.Add(1)
	if recorder.On() {
		(*P)(nil).recordTask(&t)
	}
	c.push(member{task: t})
	c.s.notify(urgent)
}

// Stats returns the time for which c's Gs have run, and how long they waited to.
func (c *Class) Stats() (cpu int64, delays [DelayBuckets]uint64) {
	c.s.global.lock.Lock()
	delays = c.delays
	c.s.global.lock.Unlock()
	return c.cpu.Load(), delays
}

// Class returns g's Class, or nil. g may be nil.
func (g *G) Class() *Class {
	if g == nil {
		return nil
	}
	return g.class
}

func (c *Class) push(m member) {
	m.since = host.Now()
	q := &c.s.global
	q.lock.Lock()
	if c.queue.Len() == 0 {
		if q.classes.active == nil {
			recorder.Attention.Word.Add(1) // see GiveWay
		}
		c.next, q.classes.active = q.classes.active, c
	}
	if recorder.On() && m.g != nil {
		(*P)(nil).record(event.Queued, event.Global, m.g.Number(), 0)
	}
	c.queue.Push(m)
	q.classes.n++
	q.lock.Unlock()
	if host.Interrupts {
		c.interruptLower()
	}
}

// interruptLower stops a G of lower priority, unless a P is idle.
func (c *Class) interruptLower() {
	if c.s.idle.wakeFor.Load() != never {
		return
	}
	for _, p := range c.s.allPs() {
		if g, running := p.owner, p.turn.class; g != nil && running != nil && running.priority < c.priority && !p.turn.charity && p.expired != p.tick {
			p.expired = p.tick
			g.ctx.Interrupt()
			return
		}
	}
}

func (q *classQueues) pop(c *Class, now int64) member {
	m := c.queue.Pop()
	q.n--
	c.delays[min(bits.Len64(uint64(max(now-m.since, 0)/host.Microsecond)), DelayBuckets-1)]++
	if c.queue.Len() == 0 {
		link := &q.active
		for *link != c {
			link = &(*link).next
		}
		if *link, c.next = c.next, nil; q.active == nil {
			recorder.Attention.Word.Add(-1)
		}
	}
	return m
}

// progress is the time that c has had, by its weight.
func (c *Class) progress() int64 { return c.cpu.Load()/c.weight + c.forfeit }

// choose returns the Class whose turn it is, of those with members and of two more,
// which may be nil. The queues are locked.
func (q *classQueues) choose(now int64, also, andAlso *Class) (chosen *Class, charity bool) {
	var neediest *Class // of a lower priority
	consider := func(c *Class) {
		switch {
		case c == nil:
			return
		case chosen == nil:
			chosen = c
			return
		case c.priority == chosen.priority:
			if c.progress() < chosen.progress() {
				c, chosen = chosen, c
			}
			chosen.forfeit += max(c.progress()-chosen.progress()-mostCredit/chosen.weight-slice/c.weight, 0)
			return
		case c.priority > chosen.priority:
			c, chosen = chosen, c
		}
		if now >= c.sated.Load() && (neediest == nil || c.lastTurn < neediest.lastTurn) {
			neediest = c
		}
	}
	consider(also)
	consider(andAlso)
	for c := q.active; c != nil; c = c.next {
		consider(c)
	}
	if neediest != nil && now >= q.nextCharity.Load() {
		return neediest, true
	}
	return chosen, false
}

// standardWork returns the standard Class if the locked P can run one of its Gs, or nil.
func (p *P) standardWork() *Class {
	if q := &p.s.global; p.queued()+q.gs.Len()+q.tasks.Len() > 0 {
		return &q.classes.standard
	}
	return nil
}

// pickByClass is pick, once there are Classes.
func (p *P) pickByClass() (g *G, task bool) {
	q, now := &p.s.global, p.endTurn()
	if p.fresh > 0 {
		p.fileFresh()
	}
	class, charity := &q.classes.standard, false
	if q.classes.n > 0 {
		if p.tasks.Full() {
			q.takeOver(p, 0, runq.Size/2)
		}
		q.lock.Lock()
		if c, isCharity := q.classes.choose(now, p.standardWork(), nil); c != nil {
			class, charity, c.lastTurn = c, isCharity, now
		}
		if charity { // until the turn is over, and its length known
			q.classes.nextCharity.Store(now + charityParts*quantum/int64(p.s.Procs()))
		}
		if class != &q.classes.standard {
			m := q.classes.pop(class, now)
			if g, task = m.g, m.g == nil; task {
				p.tasks.PushBack(m.task)
				p.turn.loading = class
			}
			p.count.globalPops++
		}
		q.lock.Unlock()
	}
	if class == &q.classes.standard {
		if g, task = p.pickStandard(); g == nil && !task && q.classes.n > 0 {
			g, task = q.popOne(p, true)
		}
	}
	if g != nil || task {
		p.turn.class, p.turn.began, p.turn.charged, p.turn.charity = class, now, now, charity
	}
	return g, task
}

// beginTurn is for a G that has been given the locked P without a pick.
func (p *P) beginTurn(g *G) {
	if p.classed {
		now := p.endTurn()
		p.turn = turn{class: g.class, began: now, charged: now}
		if g.class == nil {
			p.turn.class = &p.s.global.classes.standard
		}
	}
}

// endTurn charges for the turn that is under way, if any, and returns the time.
func (p *P) endTurn() int64 {
	t, now := &p.turn, host.Now()
	if t.class != nil {
		if p.charge(now); t.charity {
			p.s.global.classes.nextCharity.Store(t.began + charityParts*(now-t.began)/int64(p.s.Procs()))
		}
		t.class, t.charity = nil, false
	}
	return now
}

// charge counts the turn that is under way, up to now.
func (p *P) charge(now int64) {
	t, procs := &p.turn, int64(p.s.Procs())
	c, ran := t.class, now-t.charged
	if c.cpu.Add(ran); !t.charity {
		c.sated.Store(min(max(c.sated.Load(), t.charged)+charityParts*ran/procs, now+charityParts*quantum/procs))
	}
	t.charged = now
}

// outranked reports whether g, which has the locked P, is to let another Class run.
func (p *P) outranked(g *G) bool {
	t, q := &p.turn, &p.s.global
	if t.class == nil { // the turn is older than the first Class
		p.beginTurn(g)
	}
	now := host.Now()
	if now-t.charged > quantum/4 {
		p.charge(now)
	}
	long := now-t.began >= quantum
	if t.charity || q.classes.n == 0 && (g.class == nil || p.standardWork() == nil) {
		return t.charity && long
	}
	q.lock.Lock()
	next, _ := q.classes.choose(now, t.class, p.standardWork())
	q.lock.Unlock()
	return next.priority > t.class.priority || long && next != t.class
}

// eachTask calls f for every Task in a Class.
func (q *classQueues) eachTask(f func(*host.Task)) {
	for c := q.active; c != nil; c = c.next {
		c.queue.Each(func(m *member) {
			if m.g == nil {
				f(&m.task)
			}
		})
	}
}
