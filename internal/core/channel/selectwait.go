package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
)

// A select waits by joining the queues of its channels one at a time. From the
// first on, a partner can decide it by storing a Waiter's Key in Waiting.Claim.
// If the select finds a channel ready before it has joined them all, it claims
// itself, leaves the queues and polls again.
//
// Of two selects that could meet, the later to lock their common channel finds
// the other there. So they are never both parked.
const abandoned = 1<<32 - 1

// park waits on all the cases. It returns None if one has become ready meanwhile.
//
//go:norace
func park[X any](self *sched.G, cases []Case[X], alarm *Case[X]) (int, Result) {
	if self == nil {
		self = sched.Self()
	}
	host.Publish(&self.Waiting.Claim, 0)
	var joined *sched.Waiter // linked by Chain
	ready := false
	for i := 0; i < len(cases) && !ready; i++ {
		ready = cases[i].Port.join(self, i, cases[i].Value, &joined)
	}
	rung := !ready && alarm != nil && alarm.Port.join(self, len(cases), nil, &joined)
	if !ready && !rung || !self.Waiting.Claim.CompareAndSwap(0, abandoned) {
		if self.Leave(host.Selecting) {
			self.Context().Switch()
		}
		self.Arrive()
	}

	index, r := None, WouldBlock
	claim := self.Waiting.Claim.Load()
	for joined != nil {
		w, k := joined, alarm
		joined = w.Chain
		i := int(w.Key - 1)
		if i < len(cases) {
			k = &cases[i]
		} else {
			i = Alarm
		}
		switch c := k.Port.Chan(); {
		case uint32(w.Key) != claim:
			k.Port.leave(w)
		case k.Port.Sends():
			index, r = i, c.collect(w, nil)
		default:
			index, r = i, c.collect(w, k.Value)
		}
	}
	switch {
	case index == None && rung:
		return Alarm, alarm.Port.try(self, alarm.Value)
	case r == Closed && cases[index].Port.Sends():
		fail(SendOnClosed)
	}
	return index, r
}

//go:norace
func (p Port) queues() (own, partners *sched.WaitQueue) {
	c := p.Chan()
	if p.Sends() {
		return &c.senders, &c.receivers
	}
	return &c.receivers, &c.senders
}

// join queues self on p for the case with the given index, unless p is ready.
//
//go:norace
func (p Port) join(self *sched.G, index int, value unsafe.Pointer, joined **sched.Waiter) (ready bool) {
	c := p.Chan()
	if c == nil {
		return false
	}
	w := self.Waiter(c.elem)
	own, partners := p.queues()
	c.lock.Lock()
	if p.Sends() {
		ready = c.hasRoom()
	} else {
		ready = c.count > 0
	}
	if ready || c.closed || partners.First != nil && hasPartner(partners, self) {
		c.unlock()
		w.Release()
		self.Waiting.SetNewest(*joined)
		return true
	}
	if p.Sends() {
		c.shape.Copy(c.elem, w.Cell, value)
	}
	w.Key, w.Chain, *joined = uintptr(index)+1, *joined, w
	own.PushBack(w)
	if recorder.On() {
		c.emit(p.kind(), event.Waits, nil)
	}
	c.unlock()
	return false
}

// hasPartner reports whether a G other than self still waits in q.
//
//go:norace
func hasPartner(q *sched.WaitQueue, self *sched.G) bool {
	for w := q.First; w != nil; w = q.After(w) {
		if w.G != self && (w.Key == 0 || w.G.Waiting.Claim.Load() == 0) {
			return true
		}
	}
	return false
}

// leave withdraws w, whose case was not chosen.
//
//go:norace
func (p Port) leave(w *sched.Waiter) {
	c := p.Chan()
	own, _ := p.queues()
	c.lock.Lock()
	if w.Queued() {
		own.Remove(w)
	}
	if recorder.On() {
		c.emit(event.Withdrew, 0, nil)
	}
	c.unlock()
	if p.Sends() {
		c.shape.Forget(c.elem, w.Cell)
	}
	w.Release()
}
