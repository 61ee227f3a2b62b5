package main

import (
	"runtime"
	"sync"

	"github.com/puzpuzpuz/xsync/v4"

	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

// xsync's queue can neither block nor close, so its users yield until there is
// room or an element, and know beforehand how many elements to take.

func put(q *xsync.MPMCQueue[int], v int) {
	for !q.TryEnqueue(v) {
		runtime.Gosched()
	}
}

func take(q *xsync.MPMCQueue[int]) int {
	for {
		if v, ok := q.TryDequeue(); ok {
			return v
		}
		runtime.Gosched()
	}
}

// putEvery puts every stride-th number from first up to limit.
func putEvery(q *xsync.MPMCQueue[int], first, limit, stride int) {
	for i := first; i < limit; i += stride {
		put(q, i)
	}
}

// takeSum adds up n elements.
func takeSum(q *xsync.MPMCQueue[int], n int) uint64 {
	var sum uint64
	for range n {
		sum += uint64(take(q))
	}
	return sum
}

func xsyncStream(t *trial.T) uint64 {
	q := xsync.NewMPMCQueue[int](t.Cap)
	go putEvery(q, 0, t.N, 1)
	var inOrder uint64
	for i := range t.N {
		if take(q) == i {
			inOrder++
		}
	}
	return inOrder
}

func xsyncFan(t *trial.T) uint64 {
	q := xsync.NewMPMCQueue[int](t.Cap)
	for id := range t.Tasks {
		go putEvery(q, id, t.N, t.Tasks)
	}
	sums := make([]uint64, t.Consumers)
	var wg sync.WaitGroup
	for id := range sums {
		wg.Go(func() { sums[id] = takeSum(q, (t.N+id)/t.Consumers) })
	}
	wg.Wait()
	return work.Sum(sums)
}

func xsyncPipeline(t *trial.T) uint64 {
	q := xsync.NewMPMCQueue[int](t.Cap)
	go putEvery(q, 0, t.N, 1)
	for range t.Tasks {
		in, out := q, xsync.NewMPMCQueue[int](t.Cap)
		go func() {
			for range t.N {
				put(out, take(in)+1)
			}
		}()
		q = out
	}
	return takeSum(q, t.N)
}
