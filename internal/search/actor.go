//go:build batonruntime && batonsearch

package search

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/strategy"
)

// An actor is a G's record here.
type actor struct {
	pick strategy.Actor // first, so that each converts to the other
	g    *sched.G

	number     int // counts up from one in the run in which it was made
	run        int // that run; zero outside any
	born       *site
	birth      []uintptr // the stack that made it, if tracing
	children   uint32
	next, prev *actor // in alive

	// Its next step or, while it runs, its last.
	op      event.Op
	site    *site
	stack   []uintptr // if tracing
	object  uintptr   // of its last operation, even one that was no step
	pending bool      // it has stopped before op, not in a wait
	lastRan int       // the step

	loud     bool // its last operation was a step
	woke     bool // and has made another G runnable
	inChan   bool // if tracing: it was a library channel's own locking, within the last step
	expected bool // it will come by the global queue, at no surprising time
	away     bool
	muted    int

	draws [streams]uint32
	spin  spin
	trial *trial
}

func actorOf(g *sched.G) *actor { return (*actor)(g.Note) }

func fromPick(a *strategy.Actor) *actor { return (*actor)(unsafe.Pointer(a)) }

// alive lists the actors that have not ended, newest first.
var alive *actor

// Keys that are not derived from another.
const (
	rootKey = iota + 1
	clockKey
	orphanKey // the parent of Gs that timers and finalizers make
)

// adopt makes the actor of a new G. parent may be nil.
func adopt(g *sched.G, parent *actor) *actor {
	a := &actor{g: g, run: run.number, born: nowhere, site: nowhere, pending: true, next: alive}
	if parent == nil {
		parent = &run.orphans
	} else {
		a.born, a.birth = parent.site, parent.stack
	}
	parent.children++
	a.pick.Key = uint32(strategy.Mix(uint64(parent.pick.Key), uint64(parent.children)))
	run.made++
	run.living++
	run.idleJumps = 0
	a.number, g.Note = run.made, unsafe.Pointer(a)
	if alive != nil {
		alive.prev = a
	}
	alive = a
	return a
}

func (a *actor) bury() {
	if a.prev == nil {
		alive = a.next
	} else {
		a.prev.next = a.next
	}
	if a.next != nil {
		a.next.prev = a.prev
	}
	if a.next, a.prev = nil, nil; a.run == run.number {
		run.living--
	}
	run.idleJumps = 0
}

// current returns the caller's actor, if it runs in its turn.
func current() *actor {
	if g := sched.Current(); g.Running() && g.HasP() {
		return actorOf(g)
	}
	return nil
}
