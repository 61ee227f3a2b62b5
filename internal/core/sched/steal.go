package sched

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
)

// Moving a G to another core moves its stack and its channels too, which costs
// more than many a G's whole turn. So a thief looks at its victim twice, a glance
// apart, and steals only what the victim is not about to run sooner itself.
const (
	glance = 3 * host.Microsecond

	// A victim that picks more Gs than this in a glance is quick.
	quickPicks = 6
	// A quick victim keeps its started Gs, unless it has this many.
	longQueue = 8
	// A channel that is used more often than this in a glance is hot. A G that
	// waited on it would only fight for it from another core.
	hotTurns = 24
	// A victim whose Tasks grow by more than this in a glance will soon drain its queue
	// or overflow. Either disturbs it less than a thief does.
	quickSpawns = 16
	// Any G may be stolen from behind one that has run for this long.
	patience = 400 * host.Microsecond
)

// A sighting is what a thief saw of a P at the start of a glance.
type sighting struct {
	target        bool // it had Gs waiting
	tick          uint32
	spawned, pops uint64
	since         int64   // when the thief first found tick unchanged; or zero
	pace          *uint32 // of the first started G
	turns         uint32  // what pace counted
}

// sight looks at the other Ps, and counts those that have Gs waiting and those
// that run one. It takes no lock: each value is one word, and is read once.
func (p *P) sight() (targets, running int) {
	all := p.s.allPs()
	if len(p.sightings) < len(all) {
		host.Pin()
		p.sightings = make([]sighting, len(all))
		host.Unpin()
	}
	for id, victim := range all {
		seen := &p.sightings[id]
		if seen.target, seen.pace = victim.queued() > 0, nil; victim.busy {
			running++
		}
		if !seen.target {
			continue
		}
		targets++
		if tick := victim.tick; tick != seen.tick {
			seen.tick, seen.since = tick, 0
		}
		seen.spawned, seen.pops = victim.count.spawned, victim.count.localPops
		if seen.pace = victim.pace(); seen.pace != nil {
			seen.turns = *seen.pace
		}
	}
	return targets, running
}

// pace returns the Pace of p's first started G. It returns nil if that and the G in runnext
// waited to send and to receive, on different channels: they are then stages of a pipeline,
// which has work for two cores.
func (p *P) pace() *uint32 {
	first, next := *p.local.At(0), p.runnext
	switch {
	case first == nil && next == nil:
		return nil
	case first == nil:
		return next.Pace
	case next != nil && next.Pace != first.Pace && next.received != first.received:
		return nil
	}
	return first.Pace
}

// steal takes half the Gs of one of the Ps that sight saw, if any should give
// some up.
func (p *P) steal(now int64) bool {
	all := p.s.allPs()[:len(p.sightings)]
	first := host.RandN(len(all))
	for i := range all {
		id := (first + i) % len(all)
		if seen := &p.sightings[id]; seen.target && p.stealFrom(all[id], seen, now) {
			return true
		}
	}
	return false
}

func (p *P) stealFrom(victim *P, seen *sighting, now int64) bool {
	picks := victim.tick - seen.tick
	if picks == 0 && seen.since == 0 {
		seen.since = now
	}
	quick := picks > quickPicks
	hot := seen.pace != nil && *seen.pace-seen.turns > hotTurns && (picks > 0 || now-seen.since < patience)
	tasks := victim.tasks.Len() > 1 || victim.tasks.Len() == 1 && !quick
	tasks = tasks && (picks > 0 || victim.count.spawned-seen.spawned <= quickSpawns+victim.count.localPops-seen.pops)
	if quick && victim.burst.draining || victim.burst.short && victim.count.spawned-seen.spawned+uint64(picks) > quickSpawns {
		return false
	}
	started := !hot && (!quick || victim.local.Len() >= longQueue)
	if !tasks && !started {
		return false
	}
	p.lock.Lock()
	if victim.lock.Visit() {
		if p.takeHalf(victim, tasks, started); recorder.On() && p.queued() > 0 {
			p.recordSteal(victim)
		}
		victim.lock.Unlock()
	}
	stolen := p.queued() > 0
	if stolen {
		p.count.steals++
	}
	p.lock.Unlock()
	return stolen
}

// takeHalf takes the older half of one of the victim's queues. Both are locked.
func (p *P) takeHalf(victim *P, tasks, started bool) {
	switch {
	case tasks && victim.tasks.Len() > 0:
		p.fresh = int32(victim.tasks.MoveTo(&p.tasks, (victim.tasks.Len()+1)/2))
	case !started:
	case victim.local.Len() > 0:
		victim.local.MoveTo(&p.local, (victim.local.Len()+1)/2)
	default:
		p.runnext, victim.runnext = victim.runnext, nil
	}
}
