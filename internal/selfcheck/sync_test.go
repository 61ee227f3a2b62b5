//go:build batonsearch

package selfcheck

import (
	"runtime"
	"testing"

	"github.com/baton/baton"
)

// exclusive returns a function that holds a lock for a while, and checks that it is alone.
func (w *world) exclusive(inside *int, lock, unlock func()) func() {
	return func() {
		lock()
		*inside++
		runtime.Gosched()
		w.want("one holder", *inside == 1)
		*inside--
		unlock()
	}
}

func TestMutex(t *testing.T) {
	var mu baton.Mutex
	w := newWorld(t, 1)
	hold := w.exclusive(new(int), mu.Lock, mu.Unlock)
	w.outside(hold)
	w.outside(hold)
	w.search(hold)
}

func TestRWMutex(t *testing.T) {
	var mu baton.RWMutex
	w, inside := newWorld(t, 1), new(int)
	w.outside(w.exclusive(inside, mu.RLock, mu.RUnlock))
	w.outside(w.exclusive(inside, mu.Lock, mu.Unlock))
	w.search(w.exclusive(inside, mu.Lock, mu.Unlock))
}

func TestWaitGroup(t *testing.T) {
	var wg baton.WaitGroup
	w := newWorld(t, 1)
	wg.Add(2)
	w.outside(wg.Done)
	w.outside(func() { wg.Done(); wg.Wait() })
	w.search(wg.Wait)
}

func TestCond(t *testing.T) {
	w, cond, set := newWorld(t, 1), baton.NewCond(new(baton.Mutex)), false
	w.outside(func() {
		cond.L.Lock()
		set = true
		cond.L.Unlock()
		cond.Signal()
	})
	w.search(func() {
		for cond.L.Lock(); !set; {
			cond.Wait()
		}
		cond.L.Unlock()
	})
}
