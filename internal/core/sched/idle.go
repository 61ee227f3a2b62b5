package sched

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
)

// Sleeping and waking.
//
// An M that finds no work spins, then rests. The first to rest, if there is
// anything to wait for, keeps its P and becomes the sentry: it sleeps until the
// next timer or network event. The others give their Ps up and sleep until woken.
//
// While other Ps are switching Gs, the sentry only naps, and then looks for a G
// that is stuck behind a long runner. In return, those Ps need not wake anybody
// for a G that they will probably run next themselves.
//
// No wake-up is lost, because each side writes before it reads, and both are atomic
// operations, which keep their order on amd64 and arm64 alike:
//
//   - Whoever queues a G takes the queue's lock, queues it, and then reads
//     wakeFor (notify). Whoever adds a first timer stores it, and then reads
//     wakeBy (WakeBy).
//   - Whoever stops looking for work stores wakeFor and wakeBy (unlockIdle), and
//     then reads every lock, queue and timer heap (recheck). A lock that is held
//     counts as a G that is queued.
//
// So either the first sees that it must wake somebody, or the second sees the
// work. A queue's length is read plainly, but after an atomic load has found its lock
// free, so it is no older than that. It can be too small only if the owner is
// reordering the queue just then; sysmon makes up for that.
type idleState struct {
	_ host.Pad

	// Derived from the fields below by unlockIdle, for reading without the lock.
	wakeFor   host.Word  // the least urgency for which an M must be woken
	available host.Word  // len(ps); a stale zero sends a G to the global queue, which notifies
	wakeBy    host.Int64 // a timer earlier than this needs an M woken
	polling   bool       // the sentry sleeps in the network; a hint

	_ host.Pad

	lock     host.Lock
	spinning int // Ms that look for work, or have been woken to
	ps       []*P
	ms       freeStack
	sentry   sentry
	bell     host.Bell
}

type sentry struct {
	posted  bool
	napping bool
	rung    bool // it has been woken, and counted as spinning
	until   int64
	net     Network // what it sleeps in; nil for the bell
}

// An urgency says how much a runnable G needs another M.
type urgency = uint32

const (
	casual urgency = iota // its P will probably run it soon
	urgent
	never // no G is this urgent
)

const napTime = 150 * host.Microsecond

// unlockIdle publishes what has changed under idleState.lock, and releases it.
func (s *Scheduler) unlockIdle() {
	i := &s.idle
	wakeFor, wakeBy := never, int64(0)
	switch {
	case i.spinning > 0:
	case i.sentry.napping:
		wakeFor, wakeBy = urgent, i.sentry.until
	case i.sentry.posted:
		wakeFor, wakeBy = casual, i.sentry.until
	case len(i.ps) > 0:
		wakeFor, wakeBy = casual, host.Forever
	}
	i.polling = i.sentry.net != nil
	host.Publish(&i.available, uint32(len(i.ps)))
	i.wakeBy.Store(wakeBy)
	i.wakeFor.Store(wakeFor)
	s.sysmon.noteActivity(s)
	i.lock.Unlock()
}

// quiet is the commonest case in which unlockAndNotify only unlocks p.
func (p *P) quiet() bool {
	wakeFor := p.s.idle.wakeFor.Load()
	return wakeFor == never || wakeFor == urgent && !p.classed && (p.tasks.Len() == 0 || p.burst.short) && p.clock.stride >= slowStride
}

// unlockAndNotify unlocks p, on which a G has just been queued. From a queue of
// length long on, that G is urgent; so is any G behind one that runs for long.
func (p *P) unlockAndNotify(long int) {
	s, u := p.s, casual
	switch s.idle.wakeFor.Load() {
	case never:
		p.lock.Unlock()
		return
	case urgent:
		if p.queued() >= long && p.tasks.Len() > 0 && !p.burst.short || p.clock.stride < slowStride {
			u = urgent
		}
	}
	next := !p.busy && p.queued() == 1 // the carrier that holds p is about to run it
	if p.classed && s.global.classes.n > 0 {
		u, next = urgent, !p.busy && p.queued()+s.global.queued() == 1
	}
	p.lock.Unlock()
	if !next {
		s.notify(u)
	}
}

func (s *Scheduler) notify(u urgency) {
	if u >= s.idle.wakeFor.Load() {
		s.wake()
	}
}

// WakeBy makes sure that an idle P, if there is one, is awake at when.
func (s *Scheduler) WakeBy(when int64) {
	if when < s.idle.wakeBy.Load() {
		s.wake()
	}
}

// wake sets one M spinning, unless one is.
func (s *Scheduler) wake() {
	i := &s.idle
	host.Pin()
	i.lock.Lock()
	switch {
	case i.spinning > 0 || !i.sentry.posted && len(i.ps) == 0:
		i.lock.Unlock()
	case i.sentry.posted:
		i.spinning++
		i.sentry.rung = true
		net := i.sentry.net
		s.unlockIdle()
		if net != nil {
			net.Interrupt()
		} else {
			i.bell.Ring()
		}
	default:
		i.spinning++
		p := i.popP()
		s.unlockIdle()
		s.startM(p, true)
	}
	host.Unpin()
}

func (i *idleState) popP() *P {
	p := i.ps[len(i.ps)-1]
	i.ps, p.taken = i.ps[:len(i.ps)-1], true
	return p
}

func (i *idleState) pushP(p *P) {
	if p.taken = false; !p.retired() {
		i.ps = host.Append(i.ps, p)
	}
}

// recheck wakes an M if there is work that nobody would see. The caller is about
// to run one G of mine, which may be nil. Timers after horizon, and the network
// unless horizon is Forever, are left to sysmon.
func (s *Scheduler) recheck(mine *P, horizon int64) {
	wakeFor := s.idle.wakeFor.Load()
	if wakeFor == never {
		return
	}
	work := s.global.lock.Held() || s.global.queued() > 0
	for _, p := range s.allPs() {
		switch {
		case p == mine:
			work = work || p.queued() > 1
		case wakeFor == casual:
			work = work || p.lock.Held() || p.queued() > 0
		}
	}
	if work || s.nextTimer() < min(s.idle.wakeBy.Load(), horizon) || horizon == host.Forever && s.netUnwatched() {
		s.wake()
	}
}

// nextTimer returns when the first timer of any P is due.
func (s *Scheduler) nextTimer() int64 {
	var next int64 = host.Forever
	for _, p := range s.allPs() {
		next = min(next, p.Timers.Next())
	}
	return next
}

// othersActive reports whether other Ps have Gs waiting, or run Gs and have used
// the scheduler since p last asked.
func (p *P) othersActive() bool {
	var sum uint64
	var running, waiting bool
	for _, other := range p.s.allPs() {
		if other != p {
			c := &other.count
			sum += uint64(other.tick) + c.spawned + c.readied[Other] + c.readied[DirectSend]
			running = running || other.busy
			waiting = waiting || other.lock.Held() || other.queued() > 0
		}
	}
	changed := sum != p.activity
	p.activity = sum
	return waiting || running && changed
}

// rest has the carrier g sleep, as there is no work for p. It reports whether g
// was the sentry, and so still has p.
func (g *G) rest(p *P) bool {
	s, i := p.s, &p.s.idle
	p.fed = false
	for i := range p.sightings {
		p.sightings[i].pace = nil // which would keep a channel alive
	}
	if recorder.On() {
		recorder.Flush() // this may be a hang, which the user will end
	}
	post := sentry{posted: true, napping: p.othersActive(), until: s.nextTimer(), net: s.Network()}
	if post.napping {
		post.until = min(post.until, host.Now()+napTime)
	}
	needed := post.until != host.Forever || post.net != nil && post.net.Waiting()

	p.lock.Lock()
	i.lock.Lock()
	if g.spinning {
		g.spinning = false
		i.spinning--
	}
	if i.sentry.posted || !needed {
		p.owner, g.p = nil, nil
		p.lock.Unlock()
		i.pushP(p)
		s.unlockAfterIdling()
		g.stopM()
		return false
	}
	i.sentry = post
	s.unlockIdle()
	p.lock.Unlock()
	s.recheck(nil, host.Forever)
	g.standWatch(p, post)
	return true
}

// unlockAfterIdling is unlockIdle for one who has just made a P idle.
func (s *Scheduler) unlockAfterIdling() {
	post := s.idle.sentry
	s.unlockIdle()
	// A sentry with nothing left to wait for would hide a deadlock from the host.
	if post.posted && !post.napping && s.nextTimer() == host.Forever && (post.net == nil || !post.net.Waiting()) {
		s.wake()
	}
	s.recheck(nil, host.Forever)
}

// standWatch is the sentry's sleep. It wakes spinning.
func (g *G) standWatch(p *P, post sentry) {
	s, i := p.s, &p.s.idle
	var ready List
	timeout := post.until
	if timeout != host.Forever {
		timeout = max(timeout-host.Now(), 0)
	}
	if post.net != nil {
		ready = post.net.Poll(timeout)
	} else if timeout > 0 {
		i.bell.Wait(timeout)
	}
	i.lock.Lock()
	if !i.sentry.rung {
		i.spinning++
	}
	g.spinning, i.sentry = true, sentry{}
	s.unlockIdle()
	p.clock.now = host.Now() // lest the sleep pass for a G that ran for long
	ready.Ready(Netpoll)
}
