package baton_test

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baton/baton"
)

func TestShutdownFinishesAllThatWasAccepted(t *testing.T) {
	for range 30 {
		withCrowds(t, func(t *testing.T, c *crowd) {
			rt := baton.New(baton.Config{Procs: 2})
			var accepted, ran atomic.Uint64
			for range 3 {
				c.start(func() {
					for i := 0; i < 200 && rt.Go(func() { baton.Go(func() { baton.Yield(); ran.Add(1) }) }) == nil; i++ {
						accepted.Add(1)
					}
				})
			}
			baton.Yield()
			equal(t, "Shutdown", rt.Shutdown(t.Context()), nil)
			finished := ran.Load()
			c.wait()
			equal(t, "children that had run", finished, accepted.Load())
			equal(t, "Go", rt.Go(func() {}), baton.ErrShutdown)
			equal(t, "Accepted and Live", [2]uint64{rt.Stats().Accepted, rt.Stats().Live}, [2]uint64{2 * finished, 0})
		})
	}
}

func TestShutdownWaitsForMembersThatNobodyElseDoes(t *testing.T) {
	rt := baton.New(baton.Config{Procs: 2})
	var ran atomic.Int32
	work := func() { baton.Sleep(5 * time.Millisecond); ran.Add(1) }
	equal(t, "Go", rt.Go(func() {
		new(baton.WaitGroup).Go(work)
		new(baton.Group).Go(func() error { work(); return nil })
	}), nil)
	equal(t, "Shutdown", rt.Shutdown(t.Context()), nil)
	equal(t, "members that had run", ran.Load(), 2)
	equal(t, "Accepted", rt.Stats().Accepted, 3)
}

func TestNoGoroutineOutlivesItsRuntime(t *testing.T) {
	const n = 300
	rt := baton.New(baton.Config{Procs: 3})
	var arrived, released baton.WaitGroup
	arrived.Add(n)
	released.Add(1)
	for i := range n {
		equal(t, "Go", rt.Go(func() {
			arrived.Done()
			released.Wait()
			switch i % 4 {
			case 0:
				runtime.Goexit()
			case 1:
				runtime.LockOSThread()
			case 2:
				time.Sleep(time.Millisecond)
			}
			baton.Sleep(time.Millisecond)
		}), nil)
	}
	hasGoroutines := func() bool { return strings.Contains(goroutineProfile(t), `"baton.Runtime":`) }
	arrived.Wait()
	equal(t, "the profile shows them", hasGoroutines(), true)
	released.Done()
	equal(t, "Shutdown", rt.Shutdown(t.Context()), nil)
	// Each has made its last call; a test's timeout ends the wait for one that has not.
	for hasGoroutines() {
		runtime.Gosched()
	}
}

func TestShutdownGivesUpWithItsContext(t *testing.T) {
	rt, other, ch := baton.New(baton.Config{}), baton.New(baton.Config{Procs: 1}), baton.NewChan[int](0)
	equal(t, "Go", rt.Go(func() { ch.Recv() }), nil)
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	equal(t, "Shutdown timed out", errors.Is(rt.Shutdown(ctx), context.DeadlineExceeded), true)
	equal(t, "Live", rt.Stats().Live, 1)
	equal(t, "Go", other.Go(func() { ch.Send(forkFib(10)) }), nil)
	equal(t, "Shutdown", errors.Join(other.Shutdown(t.Context()), rt.Shutdown(t.Context()), rt.Shutdown(ctx)), nil)
}

func TestRuntimeAndClassMisuse(t *testing.T) {
	wantPanic(t, "Config.Procs is -1", func() { baton.New(baton.Config{Procs: -1}) })
	wantPanic(t, "Weight is -1", func() { baton.Weight(-1) })
}
