package main

import (
	"runtime"
	"sync"

	"github.com/alitto/pond/v2"
	"github.com/bytedance/gopkg/util/gopool"
	"github.com/panjf2000/ants/v2"
	"golang.org/x/sync/errgroup"

	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

// filled times fill, which must have a task store i in results[i] for every i.
func filled(t *trial.T, fill func(results []uint64)) uint64 {
	results := make([]uint64, t.N)
	t.Start()
	fill(results)
	t.Stop()
	return work.Sum(results)
}

// antsSpawn uses the default pool, which grows on demand: ants has no task
// queue, so a pool of one worker per P would block nearly every submission.
func antsSpawn(t *trial.T) uint64 {
	return filled(t, func(results []uint64) {
		var wg sync.WaitGroup
		wg.Add(len(results))
		for i := range results {
			work.Check(ants.Submit(func() {
				results[i] = uint64(i)
				wg.Done()
			}))
		}
		wg.Wait()
	})
}

func pondSpawn(t *trial.T) uint64 {
	pool := pond.NewPool(runtime.GOMAXPROCS(0))
	return filled(t, func(results []uint64) {
		for i := range results {
			work.Check(pool.Go(func() { results[i] = uint64(i) }))
		}
		pool.StopAndWait()
	})
}

func gopoolSpawn(t *trial.T) uint64 {
	pool := gopool.NewPool("bench", int32(runtime.GOMAXPROCS(0)), gopool.NewConfig())
	return filled(t, func(results []uint64) {
		var wg sync.WaitGroup
		wg.Add(len(results))
		for i := range results {
			pool.Go(func() {
				results[i] = uint64(i)
				wg.Done()
			})
		}
		wg.Wait()
	})
}

func errgroupSpawn(t *trial.T) uint64 {
	return filled(t, func(results []uint64) {
		var group errgroup.Group
		for i := range results {
			group.Go(func() error {
				results[i] = uint64(i)
				return nil
			})
		}
		work.Check(group.Wait())
	})
}

func errgroupFib(t *trial.T) uint64 {
	index, _ := work.Fibonacci(t.N)
	return forkFib(index)
}

func forkFib(n int) uint64 {
	if n < 2 {
		return uint64(n)
	}
	var a uint64
	var group errgroup.Group
	group.Go(func() error {
		a = forkFib(n - 1)
		return nil
	})
	b := forkFib(n - 2)
	work.Check(group.Wait())
	return a + b
}
