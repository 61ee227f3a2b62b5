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

// A WaitGroup waits for a collection of Gs to finish, as [sync.WaitGroup] does. The
// zero value is ready to use, and must not be copied afterwards.
type WaitGroup struct {
	state atomic.Int64 // twice the counter, plus waited
}

// waited is set, under the lock of the queue, while that has waiters.
const waited = 1

// presetOne is Add(1) for a WaitGroup that is not yet shared.
func presetOne(wg *WaitGroup) { *(*int64)(unsafe.Pointer(&wg.state)) = 2 }

// Add adds delta to the counter. It panics if that becomes negative.
func (wg *WaitGroup) Add(delta int) {
	if state := wg.state.Add(2 * int64(delta)); state < 0 || state == waited {
		wg.drained(state)
	}
}

func (wg *WaitGroup) drained(state int64) {
	if state < 0 {
		panic("baton: negative WaitGroup counter")
	}
	var woken sched.List
	q := sema.Lock(unsafe.Pointer(wg))
	if wg.state.CompareAndSwap(waited, 0) {
		woken, _ = q.PopAll()
	}
	q.Unlock()
	woken.Ready(sched.Other)
}

// Done subtracts one from the counter.
func (wg *WaitGroup) Done() { wg.Add(-1) }

// Wait waits until the counter is zero.
func (wg *WaitGroup) Wait() {
	if wg.state.Load() <= waited {
		return
	}
	q := sema.Lock(unsafe.Pointer(wg))
	for state := wg.state.Load(); state > waited; state = wg.state.Load() {
		if wg.state.CompareAndSwap(state, state|waited) {
			q.Park(sema.Wait{Why: host.GroupWait, Op: event.GroupWait})
			host.KeepAlive(wg)
			return
		}
	}
	q.Unlock()
}

// Go runs f as a new G, which it counts until f returns or calls [runtime.Goexit].
// A panic in f ends the program, and Wait does not return meanwhile.
func (wg *WaitGroup) Go(f func()) {
	if f == nil {
		panic("baton: WaitGroup.Go of a nil function")
	}
	wg.state.Add(2)
	start((*groupJob)(wg), f)
}
