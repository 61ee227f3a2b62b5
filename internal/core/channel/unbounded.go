package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// An unbounded channel's ring doubles when it is full, and halves when it is under a
// quarter full. No sender ever waits.
const (
	firstRing = 16
	smallRing = 128 // it shrinks no further than this
)

// InitUnbounded makes the zero Chan c a channel without a capacity.
//
//go:norace
func (c *Chan) InitUnbounded(elem *host.Type) {
	c.Init(elem, firstRing)
	c.unbounded = true
}

//go:norace
func (c *Chan) hasRoom() bool { return c.count < c.cap || c.unbounded }

// makeRoom reports whether the locked c has a free slot, after growing if it may.
//
//go:norace
func (c *Chan) makeRoom() bool {
	if c.unbounded && c.count == c.cap {
		c.resize(2 * c.cap)
	}
	return c.count < c.cap
}

//go:norace
func (c *Chan) shrink() {
	size := c.cap
	for size > smallRing && c.count < size/4 {
		size /= 2
	}
	if size < c.cap {
		c.resize(size)
	}
}

//go:norace
func (c *Chan) resize(size uint) {
	if host.Race && c.tokens != nil {
		tokens := make([]unsafe.Pointer, size)
		for i := range c.count {
			if slot := c.tokenSlot((c.head + i) % c.cap); slot < uint(len(*c.tokens)) {
				tokens[c.tokenSlot(i)] = (*c.tokens)[slot]
			}
		}
		*c.tokens = tokens
	}
	ring := host.New(c.elem, int(size))
	count := uint(c.drainRing(ring, int(c.count)))
	c.ring, c.cap, c.count, c.head, c.tail = ring, size, count, 0, count
	if !c.closed {
		c.middle = size - 2
	}
}

// letReceiverCatchUp is called before a send that may grow the ring. A receiver that
// runs now finds the values in this core's cache.
//
//go:norace
func (c *Chan) letReceiverCatchUp() {
	if g := sched.Current(); c.count == c.cap && c.cap >= smallRing && g.Scheduled() && g.Crowded() {
		g.Pace = &c.turns
		g.Yield()
		g.Pace = nil
	}
}
