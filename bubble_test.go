package baton_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baton/baton"
)

func TestABubblesClockRunsWhileGsWait(t *testing.T) {
	never := baton.NewChan[int](0)
	timeOut := func(d time.Duration) {
		equal(t, "Select", baton.Select(never.RecvCase(nil, nil), baton.TimeoutCase(d)), 1)
	}
	for range 3 {
		timeOut(time.Microsecond) // an alarm that a bubble must not reuse, nor leave
		synctest.Test(t, func(t *testing.T) {
			start, c := time.Now(), baton.NewChan[int](0)
			hourly := func() { baton.Sleep(time.Hour); c.Send(1) }
			timeOut(time.Hour)
			baton.Go(hourly)
			c.Recv()
			baton.Go(hourly)
			baton.Spawn(func() int { v, _ := c.Recv(); return v }).Join()
			baton.For(0, 1, func(int) { baton.Sleep(time.Hour) })

			rt := baton.New(baton.Config{})
			equal(t, "Go", rt.Go(func() { baton.Sleep(time.Hour) }), nil)
			equal(t, "Shutdown", rt.Shutdown(t.Context()), nil)

			ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
			defer cancel()
			var group baton.Group
			group.Go(func() error { return c.SendContext(ctx, 1) })
			synctest.Wait()
			equal(t, "Wait", group.Wait(), context.DeadlineExceeded)
			equal(t, "the time", time.Since(start), 6*time.Hour)
		})
	}
}
