package baton_test

import (
	"sync/atomic"
	"testing"

	"github.com/baton/baton"
)

func TestMutexExcludes(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		var mu baton.Mutex
		count := 0
		for range 8 {
			c.start(func() {
				for i := range 2000 {
					if i%5 != 0 || !mu.TryLock() {
						mu.Lock()
					}
					before := count
					if i%16 == 0 {
						baton.Yield()
					}
					count = before + 1
					mu.Unlock()
				}
			})
		}
		c.wait()
		equal(t, "count", count, 8*2000)
	})
}

// The holder takes the lock again at once, so only a handoff lets the other in.
func TestMutexDoesNotStarve(t *testing.T) {
	withCrowds(t, func(_ *testing.T, c *crowd) {
		var mu baton.Mutex
		served := false
		mu.Lock()
		c.start(func() {
			for !served {
				baton.Yield()
				mu.Unlock()
				mu.Lock()
			}
		})
		c.start(func() {
			mu.Lock()
			defer mu.Unlock()
			served = true
		})
	})
}

func TestRWMutexAdmitsOneWriterOrReaders(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		const writer = 1000
		var mu baton.RWMutex
		var inside atomic.Int32
		for id := range 9 {
			c.start(func() {
				lock, weight := mu.RLocker(), int32(1)
				if id%3 == 0 {
					lock, weight = &mu, writer
				}
				for range 500 {
					lock.Lock()
					if n := inside.Add(weight); n > writer {
						t.Errorf("a writer has company: %d", n)
					}
					baton.Yield()
					inside.Add(-weight)
					lock.Unlock()
				}
			})
		}
	})
}

func TestAWaitingWriterKeepsNewReadersOut(t *testing.T) {
	var mu baton.RWMutex
	mu.RLock()
	equal(t, "TryLock beside a reader", mu.TryLock(), false)
	writer := baton.Spawn(func() bool { mu.Lock(); return mu.TryRLock() })
	for mu.TryRLock() {
		mu.RUnlock()
		baton.Yield()
	}
	mu.RUnlock()
	equal(t, "TryRLock beside a writer", writer.Join(), false)
}

func TestCondPassesATurnAround(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		const members, laps = 6, 200
		changed, turn := baton.NewCond(new(baton.Mutex)), 0
		for id := range members {
			c.start(func() {
				changed.L.Lock()
				defer changed.L.Unlock()
				for range laps {
					for turn%members != id {
						changed.Wait()
					}
					turn++
					changed.Broadcast()
				}
			})
		}
		c.wait()
		equal(t, "turns", turn, members*laps)
	})
}

func TestSignalWakesTheLongestWaiter(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		cond, woken := baton.NewCond(new(baton.Mutex)), baton.NewChan[int](0)
		for id := range 5 {
			cond.L.Lock() // released by the Wait
			c.start(func() {
				cond.Wait()
				cond.L.Unlock()
				woken.Send(id)
			})
		}
		for id := range 5 {
			cond.L.Lock()
			cond.Signal()
			cond.L.Unlock()
			got, _ := woken.Recv()
			equal(t, "woken", got, id)
		}
	})
}

func TestOnceHoldsCallersUntilItHasRun(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		var once baton.Once
		runs := 0
		for range 20 {
			c.start(func() {
				once.Do(func() { baton.Yield(); runs++ })
				equal(t, "runs", runs, 1)
			})
		}
	})
}

func TestOnceCountsAPanicAsARun(t *testing.T) {
	var once baton.Once
	wantPanic(t, "first", func() { once.Do(func() { panic("first") }) })
	once.Do(func() { t.Error("it ran again") })
}

func TestWaitGroupReleasesEveryWaiterAndIsReusable(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		var wg baton.WaitGroup
		for range 200 {
			var done atomic.Int32
			for range 5 {
				wg.Go(func() { done.Add(1) })
			}
			for range 3 {
				c.start(func() { wg.Wait(); equal(t, "done", done.Load(), 5) })
			}
			c.wait()
		}
		wantPanic(t, "negative WaitGroup counter", wg.Done)
	})
}
