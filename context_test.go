package baton_test

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/baton/baton"
)

func TestACancelledCallNeitherLosesNorDoubles(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		ch := baton.NewChan[int](0)
		hasty := func() context.Context {
			ctx, cancel := context.WithCancel(t.Context())
			baton.Go(cancel)
			return ctx
		}
		c.start(func() {
			defer ch.Close()
			for i := range 2000 {
				if ch.SendContext(hasty(), i) != nil {
					ch.Send(i)
				}
			}
		})
		c.start(func() {
			for want := 0; ; want++ {
				v, err := ch.RecvContext(hasty())
				if errors.Is(err, context.Canceled) {
					v, err = ch.RecvContext(t.Context())
				}
				if err != nil {
					equal(t, "the end", fmt.Sprint(want, err), fmt.Sprint(2000, baton.ErrClosed))
					return
				}
				equal(t, "value", v, want)
			}
		})
	})
}

func TestADoneContextStopsACallThatCouldProceed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	ch := baton.NewChan[int](2)
	ch.Send(1)
	_, err := ch.RecvContext(ctx)
	equal(t, "errors and Len", fmt.Sprint(err, ch.SendContext(ctx, 2), ch.Len()), "context canceled context canceled 1")
}

func TestDoneCase(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		done, idle := make(chan struct{}), baton.NewChan[int](0)
		equal(t, "case", baton.Select(baton.DoneCase(done), baton.DoneCase(nil), baton.DefaultCase()), 2)
		for range 10 {
			c.start(func() { equal(t, "case", baton.Select(idle.RecvCase(nil, nil), baton.DoneCase(done)), 1) })
		}
		c.start(func() { close(done) })
	})
}
