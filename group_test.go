package baton_test

import (
	"context"
	"errors"
	"io"
	"math"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/baton/baton"
)

func TestGroupKeepsTheFirstErrorAndCancels(t *testing.T) {
	g, ctx := baton.WithContext(t.Context())
	g.Go(func() error { <-ctx.Done(); return ctx.Err() })
	g.Go(func() error { runtime.Goexit(); return nil })
	g.Go(func() error { return io.EOF })
	equal(t, "error", g.Wait(), io.EOF)
	equal(t, "cause", context.Cause(ctx), io.EOF)

	g, ctx = baton.WithContext(t.Context())
	equal(t, "error", g.Wait(), nil)
	equal(t, "the context has ended", errors.Is(ctx.Err(), context.Canceled), true)
}

// A submitter that a lost wake-up left waiting would hang this.
func TestGroupLimit(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		var g baton.Group
		var active, ran atomic.Int32
		g.SetLimit(2)
		for range 6 {
			c.start(func() {
				for range 500 {
					g.Go(func() error {
						defer active.Add(-1)
						equal(t, "over the limit", active.Add(1) > 2, false)
						if baton.Yield(); ran.Add(1)%7 == 0 {
							runtime.Goexit()
						}
						return nil
					})
				}
			})
		}
		c.wait()
		equal(t, "error", g.Wait(), nil)
		equal(t, "functions", ran.Load(), 3000)
	})
}

func TestGroupTryGo(t *testing.T) {
	var g baton.Group
	release := baton.NewChan[int](0)
	wait := func() error { release.Recv(); return nil }
	g.SetLimit(1)
	equal(t, "two TryGos", [2]bool{g.TryGo(wait), g.TryGo(wait)}, [2]bool{true, false})
	wantPanic(t, "SetLimit while 1", func() { g.SetLimit(2) })
	wantPanic(t, "Group.Go of a nil function", func() { g.Go(nil) })
	release.Close()
	equal(t, "error", g.Wait(), nil)
	g.SetLimit(0)
	equal(t, "TryGo with a limit of zero", g.TryGo(wait), false)
}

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

func TestForIsParallel(*testing.T) {
	var arrived atomic.Int32
	baton.For(0, 2, func(int) {
		for arrived.Add(1); arrived.Load() < 2; {
		}
	})
}
