package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// The race detector must see the edges that the memory model gives a channel, and
// no others. It has no way for a library to speak for a parked G, so edges travel
// as tokens.
//
// A G releases its past into its token, then operates, then acquires whichever
// token it has been left with. An operation swaps tokens: with its partner on an
// unbuffered channel, and with its slot of the ring on a buffered one. That orders
// each send before its receive, and that receive before the slot's next send.

//go:norace
func enterRace() *sched.G {
	self := sched.Self()
	if self.Waiting.Token == nil {
		self.Waiting.Token = unsafe.Pointer(new(unsafe.Pointer))
	}
	host.RaceRelease(self.Waiting.Token)
	host.Hide()
	return self
}

// leaveRace ends an operation with result r. If that was a receive, it was from c.
//
//go:norace
func leaveRace(self *sched.G, c *Chan, r Result) Result {
	host.Show()
	if self.Waiting.Token != nil {
		host.RaceAcquire(self.Waiting.Token)
	}
	if c != nil && r == Closed {
		host.RaceAcquire(unsafe.Pointer(&c.tokens))
	}
	return r
}

// announceSend lets the detector report a send that races with a close.
//
//go:norace
func (c *Chan) announceSend() {
	if c != nil {
		c.Note.Sending()
	}
}

// announceClose orders the caller before the receives that find c closed.
//
//go:norace
func (c *Chan) announceClose() {
	if host.Race {
		host.Show()
		host.RaceRelease(unsafe.Pointer(&c.tokens))
		host.Hide()
	}
}

// meet records that self has completed the operation of waiter. On a buffered
// channel that counts as a visit by each to the head. If the value went past an
// empty ring, it uses up that slot.
//
//go:norace
func (c *Chan) meet(self, waiter *sched.G) {
	if c.cap == 0 {
		self.Waiting.Token, waiter.Waiting.Token = waiter.Waiting.Token, self.Waiting.Token
		return
	}
	c.visit(self, c.head)
	c.visit(waiter, c.head)
	if c.count == 0 {
		c.step(&c.head)
		c.step(&c.tail)
	}
}

// Values of no size can fill a ring of any capacity. Its slots share this many
// tokens, which is exact unless more values than that wait at once.
const mostEmptySlots = 1 << 20

//go:norace
func (c *Chan) tokenSlot(slot uint) uint {
	if c.elem.Size_ == 0 {
		return slot % mostEmptySlots
	}
	return slot
}

//go:norace
func (c *Chan) visit(g *sched.G, slot uint) {
	slot = c.tokenSlot(slot)
	if c.tokens == nil {
		c.tokens = new([]unsafe.Pointer)
	}
	if old := *c.tokens; slot >= uint(len(old)) {
		n := int(min(2*slot+1, c.cap))
		*c.tokens = host.Resized(old, n)[:n]
	}
	token := &(*c.tokens)[slot]
	g.Waiting.Token, *token = *token, g.Waiting.Token
}
