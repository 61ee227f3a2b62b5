package baton_test

import (
	"context"
	"errors"
	"io"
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
	release.Close()
	equal(t, "error", g.Wait(), nil)
	g.SetLimit(0)
	equal(t, "TryGo with a limit of zero", g.TryGo(wait), false)
}
