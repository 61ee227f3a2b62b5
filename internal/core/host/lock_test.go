//go:build !race && !baton

package host

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func TestAWaiterGetsALockWhoseHolderLosesItsThreadOnlyInside(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var l Lock
	var served atomic.Bool
	l.Lock()
	go func() {
		l.Lock()
		served.Store(true)
		l.Unlock()
	}()
	const turns = 1000
	for turn := 0; !served.Load() && turn < turns; turn++ {
		runtime.Gosched()
		l.Unlock()
		l.Lock()
	}
	if !served.Load() {
		t.Errorf("the waiter was passed over %d times", turns)
	}
	l.Unlock()
}
