package sema

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A semaphore is a count in a Word. The count rises only under the lock of its
// queue, and only while that is empty: a waiter is given its unit directly.

// TryAcquire takes one from the semaphore s, unless it is zero.
func TryAcquire(s *host.Word) bool {
	for n := s.Load(); n > 0; n = s.Load() {
		if s.CompareAndSwap(n, n-1) {
			return true
		}
	}
	return false
}

// Acquire takes one from the semaphore s, and waits if need be.
func Acquire(s *host.Word, how Wait) {
	q := Lock(unsafe.Pointer(s))
	if TryAcquire(s) {
		q.Unlock()
		return
	}
	q.Park(how)
	host.KeepAlive(s)
}

// Release adds one to the semaphore s. If a G has waited for that, Release returns
// it, for the caller to ready, and the Note of its Wait.
func Release(s *host.Word) (g *sched.G, note int64) {
	q := Lock(unsafe.Pointer(s))
	if w := q.Pop(); w != nil {
		g, note = w.G, w.Note
	} else {
		s.Add(1)
	}
	q.Unlock()
	return g, note
}
