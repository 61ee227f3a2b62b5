//go:build race || baton

package baton

import "sync"

// Here each G is a goroutine, and package sync's types are the right ones: the race
// detector knows them, and the baton command runs them on its own semaphores.
type (
	// A Mutex is a mutual exclusion lock.
	Mutex = sync.Mutex
	// An RWMutex is a lock that one writer, or many readers, can hold.
	RWMutex = sync.RWMutex
	// A Cond is a condition variable.
	Cond = sync.Cond
	// A Once performs one action, once.
	Once = sync.Once
)

// NewCond returns a Cond with the lock l.
func NewCond(l sync.Locker) *Cond { return sync.NewCond(l) }

// A WaitGroup waits for a collection of Gs to finish.
type WaitGroup struct{ plain sync.WaitGroup }

func presetOne(wg *WaitGroup) { wg.Add(1) }

// Add adds delta to the counter. It panics if that becomes negative.
func (wg *WaitGroup) Add(delta int) { wg.plain.Add(delta) }

// Done subtracts one from the counter.
func (wg *WaitGroup) Done() { wg.plain.Done() }

// Wait waits until the counter is zero.
func (wg *WaitGroup) Wait() { wg.plain.Wait() }

// Go runs f as a new G, which it counts until f returns or calls [runtime.Goexit].
func (wg *WaitGroup) Go(f func()) {
	if f == nil {
		panic("baton: WaitGroup.Go of a nil function")
	}
	if rt := runtimeOf(nil); rt != nil {
		wg.Add(1)
		rt.start(nil, (*groupJob)(wg), f)
	} else {
		wg.plain.Go(f)
	}
}
