// Package channel implements channels and select, for any element type.
//
// Invariants, while a Chan is unlocked:
//
//   - If the ring has values, no receiver waits; if it has room, no sender does.
//     So a channel has both kinds of waiter only when it is unbuffered, and one
//     select waits both ways. The Waiters of a decided select do not count:
//     whoever meets one drops it.
//   - A closed channel has no waiters.
//   - The lock's flags say whether a send or a receive may be able to proceed.
//     One that is clear is exact.
//
// Nobody holds the locks of two channels. A G is readied only after the lock is
// released.
//
// The pointers in a value that is sent must have escaped: see host.Shape.Copy.
package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Chan is a channel. It fills two cache lines, and every operation works on
// the first.
type Chan struct {
	elem    *host.Type // first: the command tells the runtime's own channels by it
	lock    host.Lock
	changes uint16 // counts the releases of lock that changed its flags
	shape   host.Shape
	closed  bool

	count, cap, head uint // of the ring
	ring             unsafe.Pointer

	receivers, senders sched.WaitQueue

	// Note is the host's.
	Note host.ChanNote

	tokens *[]unsafe.Pointer // for the race detector, by slot
	small  [4]uint64         // the ring, if it fits and has no pointers
}

// The flags of Chan.lock. A closed channel has both.
const (
	canRecv = host.FlagA
	canSend = host.FlagB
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
	c.elem, c.shape, c.cap = elem, host.ShapeOf(elem), uint(n)
	if n == 0 {
		return
	}
	if room := unsafe.Sizeof(c.small); elem.Size_ == 0 || elem.PtrBytes == 0 && uintptr(n) <= room/elem.Size_ {
		c.ring = unsafe.Pointer(&c.small)
	} else {
		c.ring = host.New(elem, n)
	}
	c.lock.Preset(canSend)
}

// Elem returns the type of c's values: nil before Init.
//
//go:norace
func (c *Chan) Elem() *host.Type { return c.elem }

// Cap returns the capacity of c.
//
//go:norace
func (c *Chan) Cap() int { return int(c.cap) }

// Len returns the number of values in c's ring.
//
//go:norace
func (c *Chan) Len() int {
	host.Hide()
	c.lock.Lock()
	n := c.count
	c.unlock()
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
	c.closed = true
	c.announceClose()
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

//go:norace
func (c *Chan) unlock() {
	var flags host.Stamp
	if c.count > 0 || c.senders.First != nil || c.closed {
		flags = canRecv
	}
	if c.count < c.cap || c.receivers.First != nil || c.closed {
		flags |= canSend
	}
	if c.lock.Peek()&(canRecv|canSend) != flags {
		c.changes++
	}
	c.lock.UnlockWith(flags)
}

//go:norace
func (c *Chan) slot(i uint) unsafe.Pointer { return unsafe.Add(c.ring, uintptr(i)*c.elem.Size_) }

//go:norace
func (c *Chan) advance() {
	if c.head++; c.head == c.cap {
		c.head = 0
	}
}

// take removes the first Waiter that still waits, and decides its select.
//
//go:norace
func take(q *sched.WaitQueue) *sched.Waiter {
	for w := q.First; w != nil; w = q.First {
		q.Remove(w)
		if w.Key == 0 || w.G.Waiting.Claim.CompareAndSwap(0, uint32(w.Key)) {
			return w
		}
	}
	return nil
}

// complete unlocks c, and tells g that its operation is done.
//
//go:norace
func (c *Chan) complete(g *sched.G, cause sched.Cause) {
	g.Waiting.OK, g.Pace = true, &c.lock
	c.unlock()
	g.Ready(cause)
}
