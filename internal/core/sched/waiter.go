package sched

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
)

// Waiting is the part of a G that channels and semaphores use. The G writes it
// before it joins a WaitQueue; whoever takes it out writes it before Ready.
type Waiting struct {
	spare *Waiter // its cached Waiters
	next  *G      // in a List

	newest uintptr // the Waiter that it last took, hidden from the collector

	// Token is the G's place in the race detector's order: see package channel.
	Token unsafe.Pointer

	// Claim is zero while a select is undecided. Whoever changes that decides it. The G
	// clears it while it is in no queue, and joining one orders that store.
	Claim host.Word

	// OK tells a completed operation from one ended by a close.
	OK bool
}

// A Waiter is a G's place in a WaitQueue.
type Waiter struct {
	G          *G
	next, prev *Waiter // nil outside a queue

	// Chain links the Waiters of one select, those in a G's cache, or the queues
	// of a semaphore bucket.
	Chain *Waiter

	// Cell holds a channel's value on its way. It is in the heap, as stacks move.
	Cell     unsafe.Pointer
	cellType *host.Type

	// Key is what is waited for: an address, or one more than the index of a case
	// of a select. It is zero for a plain send or receive.
	Key uintptr

	// Note is what one who waits for an address tells whoever wakes it.
	Note int64
}

// A G searches this many cached Waiters for a Cell of the right type.
const cacheDepth = 16

// Waiter returns a Waiter for g, the caller. If elem is not nil, its Cell holds
// one of that type.
//
//go:norace
func (g *G) Waiter(elem *host.Type) *Waiter {
	w := g.Waiting.spare
	if w == nil || w.cellType != elem && elem != nil {
		w = g.findWaiter(elem)
	} else {
		g.Waiting.spare = w.Chain
	}
	g.Waiting.newest = uintptr(unsafe.Pointer(w))
	return w
}

// SetNewest is for a G that has released a Waiter, and may yet park on w.
//
//go:norace
func (w *Waiting) SetNewest(waiter *Waiter) { w.newest = uintptr(unsafe.Pointer(waiter)) }

// Newest returns the last Waiter that a G took before it parked, or nil if it took
// none. The G's stack keeps that Waiter alive.
func (w *Waiting) Newest() *Waiter { return *(**Waiter)(unsafe.Pointer(&w.newest)) }

//go:norace
func (g *G) findWaiter(elem *host.Type) *Waiter {
	link := &g.Waiting.spare
	for depth := 1; *link != nil && (*link).cellType != elem && (*link).Cell != nil && depth < cacheDepth; depth++ {
		link = &(*link).Chain
	}
	w := *link
	if w == nil {
		w = &Waiter{G: g}
	} else {
		*link = w.Chain
	}
	if w.cellType != elem {
		w.Cell, w.cellType = host.New(elem, 1), elem
	}
	return w
}

// Release returns w, which is in no queue, to its G's cache.
//
//go:norace
func (w *Waiter) Release() {
	own := &w.G.Waiting
	w.Chain, own.spare, own.newest = own.spare, w, 0
}

// A WaitQueue is a first-in, first-out queue of Waiters: a circular list.
type WaitQueue struct{ First *Waiter }

// PushBack appends w.
//
//go:norace
func (q *WaitQueue) PushBack(w *Waiter) {
	first := q.First
	if first == nil {
		q.First, w.next, w.prev = w, w, w
		return
	}
	w.next, w.prev = first, first.prev
	first.prev.next, first.prev = w, w
}

// PushFront puts w before the others.
func (q *WaitQueue) PushFront(w *Waiter) {
	q.PushBack(w)
	q.First = w
}

// Remove takes w out of q.
//
//go:norace
func (q *WaitQueue) Remove(w *Waiter) {
	if w.next == w {
		q.First = nil
	} else {
		w.prev.next, w.next.prev = w.next, w.prev
		if q.First == w {
			q.First = w.next
		}
	}
	w.next, w.prev = nil, nil
}

// After returns the Waiter behind w, or nil.
//
//go:norace
func (q *WaitQueue) After(w *Waiter) *Waiter {
	if w.next == q.First {
		return nil
	}
	return w.next
}

// Queued reports whether w is in a queue. The caller holds that queue's lock.
//
//go:norace
func (w *Waiter) Queued() bool { return w.next != nil }
