//go:build (amd64 || arm64) && !race && !baton

package sched

import (
	"runtime"
	"testing"
)

// If a sentry kept its thread through its naps, the host could preempt it only at its next call,
// which is under idleState.lock. Nobody else would ever get that lock.
func TestANappingSentryLetsOthersHaveItsThreadAndItsLock(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	r := newRig(t, 8)
	other := r.idle.popP()
	other.lock.Lock() // as by an M that waits for a thread: the sentry naps until it is done
	defer other.lock.Unlock()
	r.wake()

	const turns = 20
	for naps, lockedOut := 0, 0; naps < turns; {
		runtime.Gosched()
		if !r.idle.lock.TryLock() {
			if lockedOut++; lockedOut == turns {
				t.Fatalf("the sentry held the lock in %d turns running", turns)
			}
			continue
		}
		if lockedOut = 0; r.idle.spinning > 0 || r.idle.sentry.napping {
			naps++
		}
		r.idle.lock.Unlock()
	}
}
