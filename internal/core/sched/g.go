package sched

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
)

// A G is a goroutine that has started, and the host goroutine that it runs on.
// Until it starts it is only a host.Task in a queue. When it is dead it is a
// carrier, which looks for a Task to become.
//
// A foreign G is a host goroutine that the Scheduler does not run. It can wait
// and be readied like any other, and never has a P.
type G struct {
	ctx host.Context // first, so that each converts to the other
	s   *Scheduler   // nil if foreign

	// The P that it last ran on. It is still its own only if p.owner says so:
	// sysmon can take it at any time that p.lock is free. Only the G writes these three, or
	// whoever resumes it.
	p     *P
	class *Class // nil if it has none
	door  *door  // of p, when it was given p

	wait   host.Word // one of the wait constants
	status status    // written by the G, and by whoever resumes it
	// Whether the M that it is counts in idleState.spinning.
	spinning  bool
	knocked   bool  // it has marked door, and not yet entered
	used      bool  // as a carrier, it has run a Task
	untimed   uint8 // how many more of its Calls need not be timed
	received  bool  // it was last readied by a send; a hint for thieves
	returning bool  // it is about to queue, after a wait outside baton

	// Note is the Policy's.
	Note host.GNote

	forward *G // for a carrier being resumed: the G to pass its P on to
	sleeper *sleeper

	// Pace, if set by whoever readies it, counts the operations on the channel on
	// which it waited. Thieves use it: see steal.go.
	Pace *uint32

	Waiting Waiting
}

// A status says what a G is doing; for one that is stopping, what settle is to
// do with it.
type status uint8

const (
	running   status = iota // it runs its function
	parking                 // it waits for Ready
	yielding                // it goes to the back of its P's queue
	queueing                // it goes to the back of the global queue
	dead                    // it is a carrier, and looks for work
	pooling                 // it is a carrier, and goes to the free list
	dismissed               // it is a carrier that is to exit
)

// A Park and its Ready may come in either order. Whichever comes second finds
// the other's mark in G.wait, and makes the G run.
//
// The G's side may use host.Publish, as it then has no rival: waitCommitted is stored
// before anybody can find the G, Ready only reads while it stands, and waitNone comes after Ready.
const (
	waitNone      = iota
	waitParked    // the G has stopped
	waitNotified  // Ready was called first
	waitCommitted // the G is about to stop, and Ready is to wait for that: see Commit
)

// GOf returns the G whose Context is c.
//
//go:norace
func GOf(c *host.Context) *G { return (*G)(unsafe.Pointer(c)) }

// Context returns g's host goroutine.
func (g *G) Context() *host.Context { return &g.ctx }

// Current returns the calling G, or nil if the caller has never needed one.
//
//go:norace
func Current() *G { return GOf(host.Current()) }

// Self returns the calling G, making a foreign one if need be.
//
//go:norace
func Self() *G {
	if g := Current(); g != nil {
		return g
	}
	return newForeign()
}

//go:norace
func newForeign() *G {
	g := new(G)
	host.Adopt(&g.ctx)
	return g
}

// Scheduled reports whether g is neither nil nor foreign.
func (g *G) Scheduled() bool { return g != nil && g.s != nil }

// Scheduler returns the Scheduler that runs g: nil if g is foreign.
func (g *G) Scheduler() *Scheduler { return g.s }

// Running reports whether g is a scheduled G that runs its function, and is not
// stopping. The caller is g.
//
//go:nosplit
func (g *G) Running() bool { return g != nil && g.s != nil && g.status == running }

// Adopt makes the calling host goroutine a G of s, and returns it.
func (s *Scheduler) Adopt() *G {
	g := &G{s: s}
	host.Adopt(&g.ctx)
	g.AcquireP()
	return g
}

// A List is a first-in, first-out list of Gs that are stopped or about to stop.
type List struct{ first, last *G }

// Push appends g.
//
//go:norace
func (l *List) Push(g *G) {
	if l.last == nil {
		l.first = g
	} else {
		l.last.Waiting.next = g
	}
	l.last = g
}

// Pop removes the first G, or returns nil.
//
//go:norace
func (l *List) Pop() *G {
	g := l.first
	if g != nil {
		if l.first, g.Waiting.next = g.Waiting.next, nil; l.first == nil {
			l.last = nil
		}
	}
	return g
}

// Ready readies the Gs of l, and empties it.
//
//go:norace
func (l *List) Ready(cause Cause) {
	for g := l.Pop(); g != nil; g = l.Pop() {
		g.Ready(cause)
	}
}
