package main

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/baton/baton"
	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

// keepBusy has n Gs compute, with a Checkpoint after every t.Steps, until stop. That
// returns how many such pieces they did.
func keepBusy(t *trial.T, start func(func()), n int) (stop func() int64) {
	var stopped atomic.Bool
	var pieces atomic.Int64
	var wg baton.WaitGroup
	wg.Add(n)
	for range n {
		start(func() {
			defer wg.Done()
			var own int64
			for ; !stopped.Load(); own++ {
				work.Occupy(t.Steps)
				baton.Checkpoint()
			}
			pieces.Add(own)
		})
	}
	return func() int64 { stopped.Store(true); wg.Wait(); return pieces.Load() }
}

func urgentSleeper(t *trial.T) uint64 {
	defer keepBusy(t, baton.Go, t.Tasks)()
	done := baton.NewChan[int](0)
	baton.NewClass("urgent", baton.Priority(1)).Go(func() {
		defer done.Close()
		for range t.N {
			start := time.Now()
			baton.Sleep(time.Millisecond)
			t.Delays = append(t.Delays, time.Since(start)-time.Millisecond)
		}
	})
	done.Recv()
	return uint64(len(t.Delays))
}

func weights(t *trial.T) uint64 {
	stopHeavy := keepBusy(t, baton.NewClass("heavy", baton.Weight(4)).Go, 2)
	stopLight := keepBusy(t, baton.NewClass("light").Go, t.Tasks)
	baton.Sleep(time.Duration(t.N) * time.Millisecond)
	t.Figure = float64(stopHeavy()) / float64(max(stopLight(), 1))
	return uint64(t.N)
}

func batches(t *trial.T) (inOrder uint64) {
	values, c := work.Values[int](), baton.NewChan[int](t.Cap)
	t.Start()
	baton.Go(func() {
		batch := make([]int, 0, t.Tasks)
		for i := range t.N {
			if batch = append(batch, values[byte(i)]); len(batch) == cap(batch) || i == t.N-1 {
				c.SendBatch(batch)
				batch = batch[:0]
			}
		}
		c.Close()
	})
	buf := make([]int, t.Tasks)
	for n := c.RecvBatch(buf); n > 0; n = c.RecvBatch(buf) {
		for _, v := range buf[:n] {
			if v == values[byte(inOrder)] {
				inOrder++
			}
		}
	}
	return inOrder
}

func unbounded(t *trial.T) uint64 { return streamOn(t, baton.NewUnbounded[int]()) }

func withContext(t *trial.T) (inOrder uint64) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	c := baton.NewChan[uint64](t.Cap)
	baton.Go(func() {
		for i := range uint64(t.N) {
			work.Check(c.SendContext(ctx, i))
		}
	})
	for range t.N {
		if work.Must(c.RecvContext(ctx)) == inOrder {
			inOrder++
		}
	}
	return inOrder
}

func forkJoin(t *trial.T) uint64 { return uint64(forks(t.N)) }

// forks makes n forks, and counts them.
func forks(n int) int {
	if n == 0 {
		return 0
	}
	a, b := baton.Fork(forks, (n-1)/2, n/2)
	return a + b + 1
}

func parallelFor(t *trial.T) uint64 {
	results := make([]uint64, t.N)
	baton.For(0, t.N, func(i int) { results[i] = work.Burn(uint64(i), t.Steps) })
	return work.Sum(results)
}

func group(t *trial.T) uint64 {
	results := make([]uint64, t.N)
	t.Start()
	var g baton.Group
	for i := range t.N {
		g.Go(func() error { results[i] = uint64(i); return nil })
	}
	work.Check(g.Wait())
	t.Stop()
	return work.Sum(results)
}

func selectSlice(t *trial.T) (sum uint64) {
	var v int
	cases := make([]baton.Case, t.Tasks)
	for id := range cases {
		c := baton.NewChan[int](t.Cap)
		cases[id] = c.RecvCase(&v, nil)
		baton.Go(func() { sendShare(t, c, id) })
	}
	for range t.N {
		baton.Select(cases...)
		sum += uint64(v)
	}
	return sum
}

func onRuntime(t *trial.T) uint64 {
	results := make([]uint64, t.N)
	t.Start()
	rt := baton.New(baton.Config{Procs: runtime.GOMAXPROCS(0)})
	for i := range t.N {
		work.Check(rt.Go(func() { results[i] = uint64(i) }))
	}
	work.Check(rt.Shutdown(context.Background()))
	t.Stop()
	return work.Sum(results)
}
