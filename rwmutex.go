//go:build !race && !baton

package baton

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/sema"
)

// An RWMutex is a lock that one writer, or many readers, can hold, like
// [sync.RWMutex]. A writer that waits keeps new readers out, so a reader must not
// lock it twice. The zero value is unlocked, and must not be copied after use.
type RWMutex struct {
	writers Mutex
	state   atomic.Uint32 // the number of readers, plus writing; new readers wait in its queue
	drained host.Word     // a semaphore, on which a writer waits for the last reader
}

// writing is set while a writer holds an RWMutex, or waits for its readers to leave.
const writing = 1 << 31

// TryRLock locks m for reading if it can without waiting, and reports whether it did.
func (m *RWMutex) TryRLock() bool {
	for state := m.state.Load(); state&writing == 0; state = m.state.Load() {
		if m.state.CompareAndSwap(state, state+1) {
			return true
		}
	}
	return false
}

// RLock locks m for reading.
func (m *RWMutex) RLock() {
	if m.TryRLock() {
		return
	}
	if q := sema.Lock(unsafe.Pointer(&m.state)); m.TryRLock() {
		q.Unlock()
	} else {
		q.Park(sema.Wait{Why: host.Semaphore, Op: event.RLock, Offset: unsafe.Offsetof(m.state)}) // Unlock counts the caller in
		host.KeepAlive(m)
	}
}

// RUnlock undoes one RLock. It panics if m has no reader.
func (m *RWMutex) RUnlock() {
	const minusOne = 1<<32 - 1
	switch m.state.Add(minusOne) {
	case writing:
		if writer, _ := sema.Release(&m.drained); writer != nil {
			writer.Ready(sched.Other)
		}
	case writing - 1, minusOne:
		m.state.Add(1)
		panic("baton: RUnlock of an RWMutex that has no reader")
	}
}

// Lock locks m for writing.
func (m *RWMutex) Lock() {
	m.writers.Lock()
	if m.state.Add(writing) != writing {
		sema.Acquire(&m.drained, sema.Wait{Why: host.Semaphore, Op: event.Lock, Offset: unsafe.Offsetof(m.drained)})
	}
}

// TryLock locks m for writing if it is free, and reports whether it did.
func (m *RWMutex) TryLock() bool {
	if !m.writers.TryLock() {
		return false
	}
	if !m.state.CompareAndSwap(0, writing) {
		m.writers.Unlock()
		return false
	}
	return true
}

// Unlock undoes Lock, and lets in the readers that have waited. It panics if m has
// no writer.
func (m *RWMutex) Unlock() {
	if m.state.Load() != writing {
		panic("baton: Unlock of an RWMutex that has no writer")
	}
	q := sema.Lock(unsafe.Pointer(&m.state))
	readers, n := q.PopAll()
	m.state.Store(uint32(n))
	q.Unlock()
	readers.Ready(sched.Other)
	m.writers.Unlock()
}

// RLocker returns a [sync.Locker] that calls RLock and RUnlock.
func (m *RWMutex) RLocker() sync.Locker { return (*readLocker)(m) }

type readLocker RWMutex

func (r *readLocker) Lock()   { (*RWMutex)(r).RLock() }
func (r *readLocker) Unlock() { (*RWMutex)(r).RUnlock() }
