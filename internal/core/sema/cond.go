package sema

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Cond is the waiting part of a condition variable. A G draws a ticket while it
// holds the caller's lock, and waits after releasing that. Tickets are called in
// order, whether or not their holders have begun to wait.
//
// It has the layout of the start of sync's notifyList.
type Cond struct {
	drawn  host.Word
	called host.Word // written under the lock of the queue
}

// Draw returns the next ticket.
func (c *Cond) Draw() uint32 { return c.drawn.Add(1) - 1 }

// Wait parks the caller until ticket has been called.
func (c *Cond) Wait(ticket uint32) {
	q := Lock(unsafe.Pointer(c))
	if int32(c.called.Load()-ticket) > 0 {
		q.Unlock()
		return
	}
	q.Park(Wait{Why: host.CondWait, Op: event.CondWait, Note: int64(ticket)})
	host.KeepAlive(c)
}

// Signal calls the next ticket, if one is out. It returns the G that the caller
// is to ready, if any.
func (c *Cond) Signal() (woken sched.List) {
	if c.called.Load() == c.drawn.Load() {
		return woken
	}
	q := Lock(unsafe.Pointer(c))
	if ticket := c.called.Load(); ticket != c.drawn.Load() {
		c.called.Store(ticket + 1)
		for w := q.Waiters.First; w != nil; w = q.Waiters.After(w) {
			if w.Note == int64(ticket) {
				q.Waiters.Remove(w)
				woken.Push(w.G)
				break
			}
		}
	}
	q.Unlock()
	return woken
}

// Broadcast calls every ticket that is out, and returns the Gs that the caller is
// to ready.
func (c *Cond) Broadcast() (woken sched.List) {
	if c.called.Load() == c.drawn.Load() {
		return woken
	}
	q := Lock(unsafe.Pointer(c))
	c.called.Store(c.drawn.Load())
	woken, _ = q.PopAll()
	q.Unlock()
	return woken
}
