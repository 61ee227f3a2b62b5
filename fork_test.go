package baton_test

import (
	"math"
	"sync/atomic"
	"testing"

	"github.com/baton/baton"
)

func forkFib(n int) int {
	if n < 2 {
		return n
	}
	a, b := baton.Fork(forkFib, n-1, n-2)
	return a + b
}

func TestFork(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		for range 4 {
			c.start(func() { equal(t, "fib(19)", forkFib(19), 4181) })
		}
	})
}

func TestForkPassesOnAPanicOnceBothCallsAreOver(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		for i := range 40 {
			c.start(func() {
				var active atomic.Int32
				wantPanic(t, "the reason", func() {
					baton.Fork(func(panics bool) int {
						active.Add(1)
						defer active.Add(-1)
						for range i % 3 {
							baton.Yield()
						}
						if panics {
							explode()
						}
						return 0
					}, i%4 < 2, i%4 > 0)
				})
				equal(t, "calls under way", active.Load(), 0)
			})
		}
	})
}

func TestNestedForVisitsEachNumberOnce(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		c.start(func() {
			var visits [50][70]int
			baton.For(-50, 0, func(i int) { baton.For(0, 70, func(j int) { visits[i+50][j]++ }) })
			for i := range 50 * 70 {
				equal(t, "visits", visits[i/70][i%70], 1)
			}
			baton.For(3, 3, func(int) { t.Error("an empty range") })
			baton.For(math.MaxInt, math.MinInt, func(int) { t.Error("a reversed range") })
		})
	})
}

// Each call waits for the other, as a program's must not, so a For that kept both would hang.
func TestForIsParallel(*testing.T) {
	var arrived atomic.Int32
	baton.For(0, 2, func(int) {
		for arrived.Add(1); arrived.Load() < 2; {
		}
	})
}
