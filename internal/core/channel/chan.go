// Package channel implements channels and select, for any element type.
//
// Invariants, while a Chan is unlocked:
//
//   - If the ring has values, no receiver waits; if it has room, no sender does.
//     So a channel has both kinds of waiter only when it is unbuffered, and one
//     select waits both ways. The Waiters of a decided select do not count:
//     whoever meets one drops it.
//   - A closed channel has no waiters.
//   - The flags in state say whether a send or a receive may be able to proceed.
//     One that is clear is exact.
//
// Nobody holds the locks of two channels. A G is readied only after the lock is
// released.
package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Chan is a channel. It fills two cache lines: operations write the first, and
// only read the second.
type Chan struct {
	elem *host.Type // first: the command tells the runtime's own channels by it
	lock host.Lock

	// state holds canRecv and canSend, and above them counts their changes. It is
	// written under the lock, and read without.
	state host.Word

	count, head, tail  uint // of the ring
	receivers, senders sched.WaitQueue
	turns              uint32 // counts operations: see sched.G.Pace
	closed, unbounded  bool
	shape              host.Shape

	cap uint
	// middle is the number of steps of count, by one, that change no flag: cap-2, or
	// none if c is closed. No live waiter can be there during such a step.
	middle uint
	ring   unsafe.Pointer
	size   uintptr // of elem

	// Note is the host's.
	Note host.ChanNote

	tokens *[]unsafe.Pointer // for the race detector, by slot
	small  uint64            // the ring, if it fits and has no pointers
}

// The parts of Chan.state. A closed channel has both flags.
const (
	canRecv = 1 << iota
	canSend
	change
)

// A Result is how an operation ended.
type Result uint8

// The Results.
const (
	Done       Result = iota // a value was passed
	WouldBlock               // nothing happened
	Closed                   // the channel is closed, and for a receiver empty
)

// Init makes the zero Chan c a channel of capacity n, which is not negative.
//
//go:norace
func (c *Chan) Init(elem *host.Type, n int) {
	c.elem, c.size, c.shape = elem, elem.Size_, host.ShapeOf(elem)
	c.cap, c.middle = uint(n), uint(max(n-2, 0))
	if n == 0 {
		return
	}
	if room := unsafe.Sizeof(c.small); elem.Size_ == 0 || elem.PtrBytes == 0 && uintptr(n) <= room/elem.Size_ {
		c.ring = unsafe.Pointer(&c.small)
	} else {
		c.ring = host.New(elem, n)
	}
	host.Preset(&c.state, canSend)
}

// Elem returns the type of c's values: nil before Init.
//
//go:norace
func (c *Chan) Elem() *host.Type { return c.elem }

// Turns counts the sends and receives that have locked c. It is a hint.
//
//go:norace
func (c *Chan) Turns() uint32 { return c.turns }

// Cap returns the capacity of c.
//
//go:norace
func (c *Chan) Cap() int {
	if c.unbounded {
		return int(^uint(0) >> 1)
	}
	return int(c.cap)
}

// Len returns the number of values in c's ring.
//
//go:norace
func (c *Chan) Len() int {
	host.Hide()
	c.lock.Lock()
	n := c.count
	c.lock.Unlock()
	host.Show()
	return int(n)
}

// Close closes c, and returns Closed if it was already.
//
//go:norace
func (c *Chan) Close() Result {
	host.Hide()
	c.lock.Lock()
	if c.closed {
		c.unlock()
		host.Show()
		return Closed
	}
	c.closed, c.middle = true, 0
	c.announceClose()
	c.record(event.Closed, 0, nil)
	var woken sched.List
	c.refuse(&c.receivers, &woken)
	c.refuse(&c.senders, &woken)
	c.unlock()
	woken.Ready(sched.Other)
	host.Show()
	return Done
}

//go:norace
func (c *Chan) refuse(q *sched.WaitQueue, woken *sched.List) {
	for w := take(q); w != nil; w = take(q) {
		w.G.Waiting.OK = false
		woken.Push(w.G)
	}
}

// unlock brings the flags up to date, and releases c.
//
//go:norace
func (c *Chan) unlock() {
	var flags uint32
	if c.count > 0 || c.senders.First != nil || c.closed {
		flags = canRecv
	}
	if c.hasRoom() || c.receivers.First != nil || c.closed {
		flags |= canSend
	}
	if state := c.state.Load(); state%change != flags {
		host.Publish(&c.state, state-state%change+change+flags)
	}
	c.lock.Unlock()
}

// settledState returns c.state, with every operation that has begun counted in.
//
//go:norace
func (c *Chan) settledState() uint32 {
	c.lock.Await()
	return c.state.Load()
}

// step returns the slot at *index, which is c's head or tail, and moves that on.
//
//go:norace
func (c *Chan) step(index *uint) unsafe.Pointer {
	i := *index
	if *index++; i+1 == c.cap {
		*index = 0
	}
	return unsafe.Add(c.ring, uintptr(i)*c.size)
}

// take removes the first Waiter that still waits, and decides its select.
//
//go:norace
func take(q *sched.WaitQueue) *sched.Waiter {
	if q.First == nil {
		return nil
	}
	return takeFirst(q)
}

//go:norace
func takeFirst(q *sched.WaitQueue) *sched.Waiter {
	for w := q.First; w != nil; w = q.First {
		if w.Key != 0 {
			w = drawTwin(q)
		}
		q.Remove(w)
		if w.Key == 0 || w.G.Waiting.Claim.CompareAndSwap(0, uint32(w.Key)) {
			return w
		}
	}
	return nil
}

// drawTwin picks among the first Waiters of q, which are cases of one select.
//
//go:norace
func drawTwin(q *sched.WaitQueue) *sched.Waiter {
	chosen := q.First
	for n, w := 2, q.After(chosen); w != nil && w.G == chosen.G; n, w = n+1, q.After(w) {
		if host.Choose(n) == 0 {
			chosen = w
		}
	}
	return chosen
}
