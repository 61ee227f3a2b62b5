package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// SendSome sends as many of the n values at src as it can without waiting, and returns
// how many. It sends none on a nil or a closed channel.
//
//go:norace
func (c *Chan) SendSome(src unsafe.Pointer, n int) (sent int) {
	if host.Race || c == nil { // the detector needs each value's own edges
		return 0
	}
	var woken sched.List
	c.lock.Lock()
	c.turns++
	for ; sent < n; sent++ {
		w := take(&c.receivers)
		if w == nil {
			break
		}
		c.shape.Copy(c.elem, w.Cell, c.at(src, sent))
		w.G.Waiting.OK, w.G.Pace = true, &c.turns
		woken.Push(w.G)
	}
	for sent < n && !c.closed && c.makeRoom() {
		run := min(uint(n-sent), c.cap-c.count, c.cap-c.tail)
		c.shape.CopyRun(c.elem, c.at(c.ring, int(c.tail)), c.at(src, sent), int(run))
		c.count, c.tail, sent = c.count+run, (c.tail+run)%c.cap, sent+int(run)
	}
	if sent > 0 {
		c.record(event.Sent, event.Buffered, nil)
	}
	c.unlock()
	woken.Ready(sched.DirectSend)
	return sent
}

// RecvSome receives as many of n values into dst as it can without waiting, and returns
// how many. c may be nil.
//
//go:norace
func (c *Chan) RecvSome(dst unsafe.Pointer, n int) (got int) {
	if c == nil {
		return 0
	}
	if host.Race {
		for ; got < n; got++ { // by way of a cell, as a closed channel would zero dst
			cell := host.New(c.elem, 1)
			if c.Recv(cell, false) != Done {
				break
			}
			c.shape.Copy(c.elem, c.at(dst, got), cell)
		}
		return got
	}
	var woken sched.List
	c.lock.Lock()
	c.turns++
	got = c.drainRing(dst, n)
	for got < n || c.count < c.cap {
		w := take(&c.senders)
		if w == nil {
			break
		}
		if got < n { // so the ring is empty
			c.shape.Move(c.elem, c.at(dst, got), w.Cell)
			got++
		} else {
			c.count++
			c.shape.Copy(c.elem, c.step(&c.tail), w.Cell)
		}
		w.G.Waiting.OK, w.G.Pace = true, &c.turns
		woken.Push(w.G)
	}
	if c.unbounded {
		c.shrink()
	}
	if got > 0 {
		c.record(event.Received, event.Buffered, nil)
	}
	c.unlock()
	woken.Ready(sched.Other)
	return got
}

// drainRing moves up to n values from the ring to dst.
//
//go:norace
func (c *Chan) drainRing(dst unsafe.Pointer, n int) (moved int) {
	for moved < n && c.count > 0 {
		run := min(uint(n-moved), c.count, c.cap-c.head)
		from := c.at(c.ring, int(c.head))
		c.shape.CopyRun(c.elem, c.at(dst, moved), from, int(run))
		c.shape.ForgetRun(c.elem, from, int(run))
		c.count, c.head, moved = c.count-run, (c.head+run)%c.cap, moved+int(run)
	}
	return moved
}

//go:norace
func (c *Chan) at(values unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(values, uintptr(i)*c.size)
}
