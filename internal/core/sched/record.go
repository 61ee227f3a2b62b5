package sched

import (
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/runq"
)

// These are called only while recorder.On. A G's move is recorded under the lock of the
// queue that it moves to, so that whatever next happens to it has a later time.

// Number returns g's name in a recording: zero if g is nil or a carrier.
//
//go:norace
func (g *G) Number() uint32 {
	if g == nil || g.status >= dead {
		return 0
	}
	return g.ctx.Number()
}

func (p *P) number() uint16 {
	if p == nil {
		return event.NoP
	}
	return uint16(p.id)
}

// Record completes and records e, which is about g, the caller. g may be nil.
//
//go:norace
func (g *G) Record(e *event.Event) {
	if e.G, e.P = g.Number(), event.NoP; g != nil {
		e.P = g.p.number()
	}
	recorder.Emit(e, true)
}

func (p *P) record(kind event.Kind, detail uint8, g, other uint32) {
	recorder.Emit(&event.Event{Kind: kind, Detail: detail, G: g, Other: other, P: p.number()}, false)
}

// recordSpawn is called by the spawner of the G with the given number. p may be nil.
func (p *P) recordSpawn(number uint32) {
	recorder.Emit(&event.Event{Kind: event.Spawned, G: number, Other: Current().Number(), P: p.number()}, true)
}

// recordTask is recordSpawn for a Task that is about to be queued: on p, or else globally.
func (p *P) recordTask(t *host.Task) {
	t.Christen()
	if p.recordSpawn(t.Number()); p != nil {
		p.record(event.Queued, event.Unstarted, t.Number(), 0)
	} else {
		p.record(event.Queued, event.Global, t.Number(), 0)
	}
}

// recordRun is called when the locked P has been given to g. It adds what is left in the
// queues, against which a reader can check its own account.
func (p *P) recordRun(g *G) {
	if g.status < dead {
		recorder.Emit(&event.Event{
			Kind: event.Ran, G: g.Number(), P: p.number(), Other: host.Thread(),
			A: p.runnext.Number(), B: uint32(p.local.Len()), C: uint32(p.tasks.Len()),
		}, false)
	}
}

// recordStop is called by g as it begins to stop.
func (g *G) recordStop(as status, why host.Reason) {
	kind := [...]event.Kind{parking: event.Parked, yielding: event.Yielded, queueing: event.Preempted}[as]
	g.Record(&event.Event{Kind: kind, Detail: uint8(why.Core())})
}

func (g *G) recordReady(by *G, cause Cause) {
	var p *P
	if by != nil {
		p = by.p
	}
	recorder.Emit(&event.Event{Kind: event.Readied, Detail: uint8(cause), G: g.Number(), Other: by.Number(), P: p.number()}, cause < Netpoll)
}

// RecordRunning says that g, the caller, which may be nil, was running when the recording began.
func (g *G) RecordRunning() {
	if g.Scheduled() {
		if p := g.lockP(); p != nil {
			p.recordRun(g)
			p.lock.Unlock()
		}
	}
}

func (g *G) recordEnd() { g.p.record(event.Ended, 0, g.Number(), 0) }

// recordMoves says that n Gs of the locked p, from index first of gs or else of its
// Tasks, are or will be in place.
func (p *P) recordMoves(gs *runq.Ring[*G], first, n int, place uint8) {
	for i := first; i < first+n; i++ {
		if gs != nil {
			p.record(event.Queued, place, (*gs.At(i)).Number(), 0)
		} else {
			p.record(event.Queued, place, p.tasks.At(i).Number(), 0)
		}
	}
}

// recordSteal is called with both Ps locked. p's queues were empty.
func (p *P) recordSteal(victim *P) {
	recorder.Emit(&event.Event{Kind: event.Stole, P: p.number(), Other: uint32(victim.id), A: uint32(p.queued())}, false)
	p.recordMoves(&p.local, 0, p.local.Len(), event.Local)
	p.recordMoves(nil, 0, p.tasks.Len(), event.Unstarted)
	if p.runnext != nil {
		p.record(event.Queued, event.RunNext, p.runnext.Number(), 0)
	}
}

// PrintQueues prints a line about s on standard error. It allocates nothing.
func (s *Scheduler) PrintQueues(elapsed int64) {
	print("baton ", elapsed/host.Millisecond, "ms: procs=", s.Procs(), " idle=", s.idle.available.Load(),
		" spinning=", s.idle.spinning, " global=", s.global.queued(), " local=[")
	for i, p := range s.allPs() {
		if i > 0 {
			print(" ")
		}
		print(max(p.queued(), 0))
	}
	print("]\n")
}

// ParseInterval reads a positive whole number of ms, s or m. It returns zero for anything else.
func ParseInterval(text string) int64 {
	var n int64
	for ; text != "" && '0' <= text[0] && text[0] <= '9' && n < 1e6; text = text[1:] {
		n = 10*n + int64(text[0]-'0')
	}
	switch text {
	case "ms":
		return n * host.Millisecond
	case "s":
		return n * 1000 * host.Millisecond
	case "m":
		return n * 60_000 * host.Millisecond
	}
	return 0
}

// BadInterval is the complaint about a BATON_SCHEDTRACE that ParseInterval refuses.
const BadInterval = "baton: BATON_SCHEDTRACE must be a whole number of ms, s or m, such as 1s\n"
