package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
)

// An unbounded channel's ring doubles when it is full, and halves when it is under a
// quarter full. No sender ever waits.
const smallestRing = 16

// InitUnbounded makes the zero Chan c a channel without a capacity.
//
//go:norace
func (c *Chan) InitUnbounded(elem *host.Type) {
	c.Init(elem, smallestRing)
	c.unbounded, c.middle = true, 0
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
	for size > smallestRing && c.count < size/4 {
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
}
