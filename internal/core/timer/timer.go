// Package timer keeps timers in heaps, one to a P.
//
// Locks are taken in this order: a Timer's, then a Heap's or whatever the
// Timer's Action takes.
package timer

import "github.com/baton/baton/internal/core/host"

// An Action is what a Timer does. Its methods run under the Timer's lock, so a
// Set that has returned is never followed by a Fire that was due before it. They
// must not block or use the Timer.
type Action interface {
	// Fire is called when the Timer is due, with how late it is.
	Fire(late int64)
	// Retract undoes a Fire that nobody has seen yet, and reports whether there
	// was one.
	Retract() bool
}

// A Timer fires its Action at a set time, once or periodically.
type Timer struct {
	Action Action
	when   int64 // zero when stopped
	period int64
	lock   host.Lock

	// A Lazy Timer is in a Heap only while it is watched. Otherwise whoever wants
	// to know calls Poll, and a Timer that nobody can reach is garbage.
	Lazy     bool
	watchers int32

	// Guarded by the lock of the Heap. Only a holder of t.lock makes heap non-nil, so
	// one may read it without: nil is final, and Heap.remove checks anything else again.
	index int32
	heap  *Heap
}

// Set makes t fire at when, and every period after that if period is positive.
// It will be run from h. Set reports whether t was pending.
func (t *Timer) Set(h *Heap, when, period int64) (pending bool) {
	t.lock.Lock()
	t.unqueue()
	pending = t.Action.Retract() || t.when != 0
	t.when, t.period = when, period
	t.queue(h)
	t.lock.Unlock()
	return pending
}

// Stop keeps t from firing, and reports whether it was pending.
func (t *Timer) Stop() (pending bool) { return t.Set(nil, 0, 0) }

// Poll fires a Lazy t if it is due and no Heap will do so.
func (t *Timer) Poll() {
	t.lock.Lock()
	if t.when != 0 && t.watchers == 0 {
		t.fire(nil, host.Now())
	}
	t.lock.Unlock()
}

// Watch has h run the Lazy t until Unwatch.
func (t *Timer) Watch(h *Heap) {
	t.lock.Lock()
	if t.watchers++; t.watchers == 1 {
		t.queue(h)
	}
	t.lock.Unlock()
}

// Unwatch undoes one Watch.
func (t *Timer) Unwatch() {
	t.lock.Lock()
	if t.watchers--; t.watchers == 0 {
		t.unqueue()
	}
	t.lock.Unlock()
}

// fire fires t if it is due. It may not be: t can be Set between leaving its
// Heap and being locked.
func (t *Timer) fire(h *Heap, now int64) {
	late := now - t.when
	if t.when == 0 || late < 0 {
		return
	}
	t.unqueue()
	t.when = 0
	if t.period > 0 { // ticks that were missed are dropped
		t.when = now + min(t.period-late%t.period, host.Forever-now)
	}
	t.queue(h)
	t.Action.Fire(late)
}

func (t *Timer) queue(h *Heap) {
	if t.when != 0 && (!t.Lazy || t.watchers > 0) {
		h.add(t)
	}
}

func (t *Timer) unqueue() {
	if h := t.heap; h != nil {
		h.remove(t)
	}
}
