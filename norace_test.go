//go:build !race

package baton_test

// The race detector allocates, and reports a close that is not ordered after every send.

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/baton/baton"
)

func TestCloseEndsEverySend(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		full, v := baton.NewChan[string](1), "lost"
		full.Send("kept")
		for range 10 {
			c.start(func() { wantPanic(t, "send on closed channel", func() { full.Send(v) }) })
			c.start(func() { wantPanic(t, "send on closed channel", func() { baton.Select(full.SendCase(&v)) }) })
		}
		c.start(full.Close)
		c.wait()
		equal(t, "what is left", fmt.Sprint(slices.Collect(full.All())), "[kept]")
	})
}

func TestSteadyUseAllocatesNothing(t *testing.T) {
	ping, pong, idle := baton.NewChan[string](0), baton.NewChan[string](0), baton.NewChan[int](0)
	baton.Go(func() {
		for v := range ping.All() {
			pong.Send(v)
		}
	})
	defer ping.Close()
	inG(func() {
		equal(t, "allocations", testing.AllocsPerRun(1000, func() {
			v := "ball"
			ping.Send(v)
			pong.Recv()
			baton.Select(ping.SendCase(&v), idle.RecvCase(nil, nil))
			baton.Select(pong.RecvCase(&v, nil), idle.RecvCase(nil, nil), baton.TimeoutCase(time.Hour))
			baton.Select(baton.ContextCase(t.Context()), baton.DefaultCase())
		}), 0)
	})
}

func TestASelectThatPanicsLeavesNoTimerToHoldUpShutdown(t *testing.T) {
	rt, c := baton.New(baton.Config{Procs: 1}), baton.NewChan[int](0)
	equal(t, "Go", rt.Go(func() {
		baton.Go(c.Close)
		wantPanic(t, "send on closed channel", func() { baton.Select(c.SendCase(new(int)), baton.TimeoutCase(time.Hour)) })
	}), nil)
	equal(t, "Shutdown", rt.Shutdown(t.Context()), nil)
}

func TestACloseAfterACancelIsTooLate(t *testing.T) {
	for turns := range 50 {
		ctx, cancel := context.WithCancel(t.Context())
		out, in := baton.NewChan[int](0), baton.NewChan[int](0)
		sender := baton.Spawn(func() error { return out.SendContext(ctx, 1) })
		receiver := baton.Spawn(func() error { _, err := in.RecvContext(ctx); return err })
		baton.Sleep(time.Duration(turns) * 10 * time.Microsecond)
		cancel()
		out.Close()
		in.Close()
		equal(t, "errors", [2]error{sender.Join(), receiver.Join()}, [2]error{context.Canceled, context.Canceled})
	}
}
