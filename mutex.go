//go:build !race && !baton

package baton

import (
	"sync/atomic"
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/sema"
)

// A Mutex is a mutual exclusion lock, like [sync.Mutex]. The zero value is
// unlocked, and must not be copied after use.
//
// A waiter that is woken competes with newcomers. Once it has been losing for a
// millisecond, the lock is passed straight to it.
type Mutex struct {
	state atomic.Uint32
}

// The bits of Mutex.state.
const (
	locked = 1 << iota
	queued // its queue has waiters; changed only under the lock of that
)

const (
	starvation = host.Millisecond
	starved    = 1 // the Note of a waiter that is owed the lock
	mutexSpins = 4
)

// Lock locks m, and waits if need be.
func (m *Mutex) Lock() {
	if !m.state.CompareAndSwap(0, locked) {
		m.contend()
	}
}

// TryLock locks m if it is free, and reports whether it did.
func (m *Mutex) TryLock() bool {
	for state := m.state.Load(); state&locked == 0; state = m.state.Load() {
		if m.state.CompareAndSwap(state, state|locked) {
			return true
		}
	}
	return false
}

func (m *Mutex) contend() {
	how := sema.Wait{Why: host.Semaphore, Op: event.Lock}
	var since int64
	for !m.spin() {
		q := sema.Lock(unsafe.Pointer(m))
		if state := m.state.Load(); state&locked == 0 || !m.state.CompareAndSwap(state, state|queued) {
			q.Unlock()
			continue
		}
		if now := host.Now(); since == 0 {
			since = now
		} else if now-since > starvation {
			how.Note = starved
		}
		if q.Park(how) {
			return
		}
		how.Front = true
	}
}

// spin tries for m a few times, unless the caller's P has other Gs to run.
func (m *Mutex) spin() bool {
	for i := 0; !m.TryLock(); i++ {
		if self := sched.Current(); i == mutexSpins || self.Scheduled() && self.Crowded() {
			return false
		}
		host.Pause(30)
	}
	return true
}

// Unlock unlocks m. It panics if m is not locked.
func (m *Mutex) Unlock() {
	if !m.state.CompareAndSwap(locked, 0) {
		m.wakeOne()
	}
}

func (m *Mutex) wakeOne() {
	q := sema.Lock(unsafe.Pointer(m))
	if m.state.Load()&locked == 0 {
		q.Unlock()
		panic("baton: Unlock of an unlocked Mutex")
	}
	var woken sched.List
	var state uint32
	if w := q.Pop(); w != nil {
		if w.G.Waiting.OK = w.Note == starved; w.G.Waiting.OK {
			state = locked
		}
		woken.Push(w.G)
	}
	if q.Waiters.First != nil {
		state |= queued
	}
	m.state.Store(state)
	q.Unlock()
	woken.Ready(sched.Other)
}
