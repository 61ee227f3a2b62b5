//go:build race || baton

package baton

import "sync"

// Here each G is a goroutine, and package sync's types are the right ones: the race
// detector knows them, and the baton command runs them on its own semaphores.
type (
	// A WaitGroup waits for a collection of Gs to finish.
	WaitGroup = sync.WaitGroup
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

func presetOne(wg *WaitGroup) { wg.Add(1) }
