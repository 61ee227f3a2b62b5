package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// Below, self is the calling G, or nil if nobody has had to find it yet.

// Send sends the value at src on c, which is not nil.
//
//go:norace
func (c *Chan) Send(src unsafe.Pointer, block bool) Result {
	if host.Race {
		self := enterRace()
		return leaveRace(self, nil, c.send(self, src, block))
	}
	return c.send(nil, src, block)
}

// Recv receives from c, which is not nil, into dst, which may be. If the Result
// is Closed, it zeroes dst.
//
//go:norace
func (c *Chan) Recv(dst unsafe.Pointer, block bool) Result {
	if host.Race {
		self := enterRace()
		return leaveRace(self, c, c.recv(self, dst, block))
	}
	return c.recv(nil, dst, block)
}

// BlockForever parks the caller for good, as a nil channel does.
//
//go:norace
func BlockForever(why host.Reason) { sched.Self().Park(why) }

//go:norace
func (c *Chan) send(self *sched.G, src unsafe.Pointer, block bool) Result {
	if !block && c.lock.Settled()&canSend == 0 {
		return WouldBlock
	}
	c.lock.Lock()
	if c.receivers.First != nil {
		if w := take(&c.receivers); w != nil {
			c.shape.Copy(c.elem, w.Cell, src)
			if host.Race {
				c.meet(self, w.G)
			}
			c.complete(w.G, sched.DirectSend)
			return Done
		}
	}
	switch {
	case c.closed:
		c.unlock()
		return Closed
	case c.count < c.cap:
		tail := c.head + c.count
		if tail >= c.cap {
			tail -= c.cap
		}
		c.shape.Copy(c.elem, c.slot(tail), src)
		if host.Race {
			c.visit(self, tail)
		}
		c.count++
		c.unlock()
		return Done
	case !block:
		c.unlock()
		return WouldBlock
	}

	if self == nil {
		self = sched.Self()
	}
	w := self.Waiter(c.elem)
	w.Key = 0
	c.shape.Copy(c.elem, w.Cell, src)
	c.senders.PushBack(w)
	c.unlock()
	self.Park(host.Sending)
	return c.collect(w, nil)
}

//go:norace
func (c *Chan) recv(self *sched.G, dst unsafe.Pointer, block bool) Result {
	if !block && c.lock.Settled()&canRecv == 0 {
		return WouldBlock
	}
	c.lock.Lock()
	if c.senders.First != nil {
		if w := take(&c.senders); w != nil {
			c.recvPast(self, w, dst)
			return Done
		}
	}
	switch {
	case c.count > 0:
		head := c.slot(c.head)
		if dst != nil {
			c.shape.Copy(c.elem, dst, head)
		}
		c.shape.Forget(c.elem, head)
		if host.Race {
			c.visit(self, c.head)
		}
		c.advance()
		c.count--
		c.unlock()
		return Done
	case c.closed:
		c.unlock()
		if dst != nil {
			c.shape.Zero(c.elem, dst)
		}
		return Closed
	case !block:
		c.unlock()
		return WouldBlock
	}

	if self == nil {
		self = sched.Self()
	}
	w := self.Waiter(c.elem)
	w.Key = 0
	c.receivers.PushBack(w)
	c.unlock()
	self.Park(host.Receiving)
	return c.collect(w, dst)
}

// recvPast receives from the locked c, on which the sender w has waited. If
// there is a ring it is full, and w's value takes the slot of the oldest.
//
//go:norace
func (c *Chan) recvPast(self *sched.G, w *sched.Waiter, dst unsafe.Pointer) {
	if c.cap == 0 {
		if dst != nil {
			c.shape.Copy(c.elem, dst, w.Cell)
		}
	} else {
		head := c.slot(c.head)
		if dst != nil {
			c.shape.Copy(c.elem, dst, head)
		}
		c.shape.Copy(c.elem, head, w.Cell)
	}
	if host.Race {
		c.meet(self, w.G)
	} else if c.cap > 0 {
		c.advance()
	}
	c.complete(w.G, sched.Other)
}

// collect ends the wait of w, whose G is the caller. A receiver passes dst.
//
//go:norace
func (c *Chan) collect(w *sched.Waiter, dst unsafe.Pointer) Result {
	result := Done
	if !w.G.Waiting.OK {
		result = Closed
		c.shape.Zero(c.elem, w.Cell)
	}
	if dst != nil {
		c.shape.Copy(c.elem, dst, w.Cell)
	}
	c.shape.Forget(c.elem, w.Cell)
	w.Release()
	return result
}
