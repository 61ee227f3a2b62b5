package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
)

// Below, self is the calling G, or nil if nobody has had to find it yet.

// Send sends the value at src on c, which may be nil. It panics if c is closed.
//
//go:norace
func (c *Chan) Send(src unsafe.Pointer, block bool) Result {
	if host.Race {
		c.announceSend()
		self := enterRace()
		return leaveRace(self, nil, c.send(self, src, block))
	}
	return c.send(nil, src, block)
}

// Recv receives from c into dst. Either may be nil. If the Result is Closed, it
// zeroes dst.
//
//go:norace
func (c *Chan) Recv(dst unsafe.Pointer, block bool) Result {
	if host.Race {
		self := enterRace()
		return leaveRace(self, c, c.recv(self, dst, block))
	}
	return c.recv(nil, dst, block)
}

// BlockForever parks the caller for good.
//
//go:norace
func BlockForever(why host.Reason) { sched.Self().Park(why) }

//go:norace
func useNil(why host.Reason, block bool) Result {
	if block {
		BlockForever(why)
	}
	return WouldBlock
}

// fail panics, from within an operation.
//
//go:norace
func fail(why host.Fault) {
	host.Show()
	panic(why)
}

const (
	// SendOnClosed is the panic for that.
	SendOnClosed host.Fault = "send on closed channel"

	// Unmade is the panic for using a zero Chan.
	Unmade host.Fault = "baton: use of a Chan that NewChan did not make"
)

//go:norace
func (c *Chan) send(self *sched.G, src unsafe.Pointer, block bool) Result {
	switch {
	case c == nil:
		return useNil(host.SendingOnNil, block)
	case !block && c.settledState()&canSend == 0:
		return WouldBlock
	}
	watched := host.Race || recorder.Attention.Word.Load() != 0
	if watched && block {
		sched.GiveWay()
	}
	midway := !watched && c.count-1 < c.middle // a guess, until c is locked
	if !host.Race && !midway {
		if c.unbounded && block {
			c.letReceiverCatchUp()
		}
		self = sched.Anticipate()
	}
	c.lock.Lock()
	c.turns++
	if midway && c.count-1 < c.middle {
		c.count++
		c.shape.Copy(c.elem, c.step(&c.tail), src)
		c.lock.Unlock()
		return Done
	}
	if midway {
		self = sched.Current()
	}
	if w := take(&c.receivers); w != nil {
		c.shape.Copy(c.elem, w.Cell, src)
		if host.Race {
			c.meet(self, w.G)
		}
		w.G.Waiting.OK, w.G.Pace = true, &c.turns
		if watched {
			c.record(event.Sent, event.Direct, w.G)
		}
		c.unlock()
		w.G.ReadyBy(self, sched.DirectSend)
		self.Relax()
		return Done
	}
	if c.closed || c.makeRoom() || !block {
		self.Relax()
	}
	switch {
	case c.closed:
		if watched {
			c.record(event.Sent, event.FoundClosed, nil)
		}
		c.unlock()
		fail(SendOnClosed)
	case c.count < c.cap:
		if host.Race {
			c.visit(self, c.tail)
		}
		c.count++
		c.shape.Copy(c.elem, c.step(&c.tail), src)
		if watched {
			c.record(event.Sent, event.Buffered, nil)
		}
		c.unlock()
		return Done
	case !block:
		c.unlock()
		return WouldBlock
	}

	w := c.enlist(self, &c.senders, src)
	if self = w.G; self.Leave(host.Sending) {
		self.Context().Switch()
	}
	self.Arrive()
	if c.collect(w, nil) == Closed {
		fail(SendOnClosed)
	}
	return Done
}

//go:norace
func (c *Chan) recv(self *sched.G, dst unsafe.Pointer, block bool) Result {
	switch {
	case c == nil:
		return useNil(host.ReceivingOnNil, block)
	case !block && c.settledState()&canRecv == 0:
		return WouldBlock
	}
	watched := host.Race || recorder.Attention.Word.Load() != 0
	if watched && block {
		sched.GiveWay()
	}
	midway := !watched && c.count-2 < c.middle // a guess, until c is locked
	if !host.Race && !midway {
		self = sched.Anticipate()
	}
	c.lock.Lock()
	c.turns++
	if midway && c.count-2 < c.middle {
		c.count--
		if c.shape.Move(c.elem, dst, c.step(&c.head)); c.unbounded && c.count < c.cap/4 {
			c.shrink()
		}
		c.lock.Unlock()
		return Done
	}
	if midway {
		self = sched.Current()
	}
	if w := take(&c.senders); w != nil {
		if host.Race {
			c.meet(self, w.G)
		}
		if c.cap == 0 {
			c.shape.Move(c.elem, dst, w.Cell)
		} else { // the ring is full: the sender's value takes the slot of the oldest
			c.shape.Move(c.elem, dst, c.step(&c.head))
			c.shape.Copy(c.elem, c.step(&c.tail), w.Cell)
		}
		w.G.Waiting.OK, w.G.Pace = true, &c.turns
		if watched {
			c.record(event.Received, event.Direct, w.G)
		}
		c.unlock()
		w.G.ReadyBy(self, sched.Other)
		self.Relax()
		return Done
	}
	if c.closed || c.count > 0 || !block {
		self.Relax()
	}
	switch {
	case c.count > 0:
		if host.Race {
			c.visit(self, c.head)
		}
		c.count--
		if c.shape.Move(c.elem, dst, c.step(&c.head)); c.unbounded {
			c.shrink()
		}
		if watched {
			c.record(event.Received, event.Buffered, nil)
		}
		c.unlock()
		return Done
	case c.closed:
		if watched {
			c.record(event.Received, event.FoundClosed, nil)
		}
		c.unlock()
		if dst != nil {
			c.shape.Zero(c.elem, dst)
		}
		return Closed
	case !block:
		c.unlock()
		return WouldBlock
	}

	w := c.enlist(self, &c.receivers, nil)
	if self = w.G; self.Leave(host.Receiving) {
		self.Context().Switch()
	}
	self.Arrive()
	return c.collect(w, dst)
}

// enlist queues the caller in q, with the value at src if it sends, and unlocks c.
// The caller must then park.
//
//go:norace
func (c *Chan) enlist(self *sched.G, q *sched.WaitQueue, src unsafe.Pointer) *sched.Waiter {
	if c.elem == nil {
		c.unlock()
		self.Relax()
		fail(Unmade)
	}
	if self == nil {
		self = sched.Self()
	}
	w := self.Waiter(c.elem)
	if w.Key = 0; src != nil {
		c.shape.Copy(c.elem, w.Cell, src)
	}
	if q.PushBack(w); recorder.On() {
		kind := event.Received
		if q == &c.senders {
			kind = event.Sent
		}
		c.emit(kind, event.Waits, nil)
	}
	self.Commit()
	c.unlock()
	return w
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
	c.shape.Move(c.elem, dst, w.Cell)
	w.Release()
	return result
}
