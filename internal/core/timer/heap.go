package timer

import "github.com/baton/baton/internal/core/host"

// A Waker makes sure that somebody will run the Heaps in time.
type Waker interface {
	// WakeBy is told, under a Timer's lock, that a Heap has a new first Timer.
	WakeBy(when int64)
}

// A Heap is a set of Timers, ordered by when they are due. Anybody may run it.
type Heap struct {
	next    host.Int64 // when the first Timer is due; zero if there is none
	lock    host.Lock
	entries []entry // a heap with `arity` children to a node
	Waker   Waker
}

// An entry repeats its Timer's time, so that comparing touches no Timer.
type entry struct {
	when  int64
	timer *Timer
}

const arity = 4

// Next returns when the first Timer is due: host.Forever if there is none, and
// an earlier time if there is.
func (h *Heap) Next() int64 {
	if when := h.next.Load(); when != 0 {
		return when
	}
	return host.Forever
}

// Run fires up to limit of the Timers that are due at now, earliest first.
func (h *Heap) Run(now int64, limit int) {
	for ; limit > 0 && h.Next() <= now; limit-- {
		h.lock.Lock()
		if h.Next() > now {
			h.lock.Unlock()
			return
		}
		t := h.entries[0].timer
		h.delete(t)
		host.Pin() // t is in no Heap, and must not be delayed with the caller
		h.lock.Unlock()

		t.lock.Lock()
		t.fire(h, now)
		t.lock.Unlock()
		host.Unpin()
	}
}

func (h *Heap) add(t *Timer) {
	e := entry{min(t.when, host.Forever-1), t}
	h.lock.Lock()
	t.heap = h
	h.entries = host.Append(h.entries, e)
	h.place(len(h.entries)-1, e)
	first := t.index == 0
	if first {
		h.next.Store(e.when)
	}
	h.lock.Unlock()
	if first {
		h.Waker.WakeBy(e.when)
	}
}

func (h *Heap) remove(t *Timer) {
	h.lock.Lock()
	if t.heap == h { // else Run was quicker
		h.delete(t)
	}
	h.lock.Unlock()
}

func (h *Heap) delete(t *Timer) {
	hole, n := int(t.index), len(h.entries)-1
	last := h.entries[n]
	h.entries[n] = entry{}
	h.entries = h.entries[:n]
	if hole < n {
		h.place(hole, last)
	}
	switch {
	case n == 0:
		h.next.Store(0)
	case hole == 0:
		h.next.Store(h.entries[0].when)
	}
	if cap(h.entries) > 1024 && n < cap(h.entries)/8 {
		h.entries = host.Resized(h.entries, 2*n)
	}
	t.heap = nil
}

// place puts e into the heap, starting from a hole at i.
func (h *Heap) place(i int, e entry) {
	es := h.entries
	for i > 0 && e.when < es[(i-1)/arity].when {
		i = h.fill(i, (i-1)/arity)
	}
	for first := i*arity + 1; first < len(es); first = i*arity + 1 {
		least := first
		for child := first + 1; child < min(first+arity, len(es)); child++ {
			if es[child].when < es[least].when {
				least = child
			}
		}
		if e.when <= es[least].when {
			break
		}
		i = h.fill(i, least)
	}
	es[i], e.timer.index = e, int32(i)
}

// fill moves an entry into a hole, and returns the hole that this leaves.
func (h *Heap) fill(hole, from int) int {
	e := h.entries[from]
	h.entries[hole], e.timer.index = e, int32(hole)
	return from
}
