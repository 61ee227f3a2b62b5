package main

import (
	"sync"

	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

// team runs n members at once and adds up their results. Each is called once,
// with its whole loop inside.
func team(n int, member func(id int) uint64) uint64 {
	results := make([]uint64, n)
	var wg sync.WaitGroup
	for id := range n {
		wg.Go(func() { results[id] = member(id) })
	}
	wg.Wait()
	return work.Sum(results)
}

func spawn(t *trial.T) uint64 {
	results := make([]uint64, t.N)
	t.Start()
	var wg sync.WaitGroup
	for i := range t.N {
		wg.Go(func() { results[i] = uint64(i) })
	}
	wg.Wait()
	t.Stop()
	return work.Sum(results)
}

func waves(t *trial.T) uint64 {
	var sum uint64
	for first := 0; first < t.N; first += t.Tasks {
		sum += team(min(t.Tasks, t.N-first), func(id int) uint64 {
			return work.Burn(uint64(first+id), t.Steps)
		})
	}
	return sum
}

func skynet(t *trial.T) uint64 {
	total := make(chan uint64)
	go skynetNode(total, 0, t.N)
	return <-total
}

func skynetNode(parent chan<- uint64, first, leaves int) {
	if leaves == 1 {
		parent <- uint64(first)
		return
	}
	results := make(chan uint64)
	children := min(leaves, 10)
	for i := range children {
		from, to := i*leaves/children, (i+1)*leaves/children
		go skynetNode(results, first+from, to-from)
	}
	var sum uint64
	for range children {
		sum += <-results
	}
	parent <- sum
}

func mergeSort(t *trial.T) uint64 {
	s, scratch := work.Shuffled(t.N), make([]int, t.N)
	t.Start()
	sortHalves(s, scratch)
	t.Stop()
	return work.InPlace(s)
}

func sortHalves(s, scratch []int) {
	if len(s) < 2 {
		return
	}
	mid := len(s) / 2
	var wg sync.WaitGroup
	wg.Go(func() { sortHalves(s[:mid], scratch[:mid]) })
	sortHalves(s[mid:], scratch[mid:])
	wg.Wait()
	work.Merge(s, scratch, mid)
}

func fib(t *trial.T) uint64 {
	index, _ := work.Fibonacci(t.N)
	return forkFib(index)
}

func forkFib(n int) uint64 {
	if n < 2 {
		return uint64(n)
	}
	var a uint64
	var wg sync.WaitGroup
	wg.Go(func() { a = forkFib(n - 1) })
	b := forkFib(n - 2)
	wg.Wait()
	return a + b
}
