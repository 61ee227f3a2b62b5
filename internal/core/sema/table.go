// Package sema lets Gs wait for an address, and builds on that the semaphores and
// condition variables under package sync.
package sema

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
)

// A bucket holds the queues of some addresses, in a hash table of their first
// Waiters, which are linked by Chain.
type bucket struct {
	lock   host.Lock
	queues int
	chains []*sched.Waiter // its length is a power of two
	few    [4]*sched.Waiter
	_      [64]byte
}

const bucketBits = 8

// Addresses belong to the process, so one table serves every Scheduler.
var buckets [1 << bucketBits]bucket

func hash(key uintptr) uint64 { return uint64(key) * 0x9e3779b97f4a7c15 }

func (b *bucket) chain(key uintptr) **sched.Waiter {
	return &b.chains[hash(key)>>24&uint64(len(b.chains)-1)]
}

// A Queue is the locked queue of one address, taken out of its bucket.
type Queue struct {
	Waiters sched.WaitQueue
	bucket  *bucket
	key     uintptr
}

// Lock locks the queue of addr. Stacks move, so it makes addr escape.
func Lock(addr unsafe.Pointer) Queue {
	host.Escape(addr)
	key := uintptr(addr)
	b := &buckets[hash(key)>>(64-bucketBits)]
	q := Queue{bucket: b, key: key}
	if b.lock.Lock(); b.queues == 0 {
		return q
	}
	for link := b.chain(key); *link != nil; link = &(*link).Chain {
		if first := *link; first.Key == key {
			*link, q.Waiters.First = first.Chain, first
			b.queues--
			break
		}
	}
	return q
}

// Unlock puts q back.
func (q *Queue) Unlock() {
	b := q.bucket
	switch first := q.Waiters.First; {
	case first != nil:
		if b.queues++; b.queues > len(b.chains) {
			b.grow()
		}
		b.link(first)
	case b.queues == 0:
		b.chains = nil
	}
	b.lock.Unlock()
}

func (b *bucket) link(first *sched.Waiter) {
	chain := b.chain(first.Key)
	first.Chain, *chain = *chain, first
}

func (b *bucket) grow() {
	old := b.chains
	if old == nil {
		b.chains = b.few[:]
		return
	}
	b.chains = make([]*sched.Waiter, 4*len(old))
	for i := range old {
		for old[i] != nil {
			first := old[i]
			old[i] = first.Chain
			b.link(first)
		}
	}
}

// A Wait says how a G waits in a Queue.
type Wait struct {
	Why    host.Reason
	Front  bool     // it goes before the others
	Op     event.Op // for a recording, with how far the address lies into its lock
	Offset uintptr
	Note   int64 // for whoever wakes it
}

// Park queues the caller, unlocks q, and waits to be woken. It returns what the
// waker left in Waiting.OK. The caller must keep q's address alive meanwhile.
func (q *Queue) Park(how Wait) (ok bool) {
	g := sched.Self()
	w := g.Waiter(nil)
	w.Key, w.Note = q.key, how.Note
	if how.Front {
		q.Waiters.PushFront(w)
	} else {
		q.Waiters.PushBack(w)
	}
	if recorder.On() {
		g.Record(&event.Event{Kind: event.Contended, Detail: uint8(how.Op), Object: recorder.ObjectAt(q.key - how.Offset)})
	}
	q.Unlock()
	g.Park(how.Why)
	w.Release()
	return g.Waiting.OK
}

// Pop removes the first Waiter, or returns nil. Its G is to be readied after Unlock.
func (q *Queue) Pop() *sched.Waiter {
	w := q.Waiters.First
	if w != nil {
		q.Waiters.Remove(w)
	}
	return w
}

// PopAll empties q, and returns its Gs and their number.
func (q *Queue) PopAll() (gs sched.List, n int) {
	for w := q.Pop(); w != nil; w = q.Pop() {
		gs.Push(w.G)
		n++
	}
	return gs, n
}
