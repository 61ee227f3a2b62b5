package main

import (
	"sync"

	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

func stream[E comparable](t *trial.T) uint64 {
	values := work.Values[E]()
	c := make(chan E, t.Cap)
	t.Start()
	go func() {
		for i := range t.N {
			c <- values[byte(i)]
		}
		close(c)
	}()
	var inOrder uint64
	for v := range c {
		if v != values[byte(inOrder)] {
			panic("an element was lost, repeated or damaged")
		}
		inOrder++
	}
	return inOrder
}

func fan(t *trial.T) uint64 {
	c := make(chan int, t.Cap)
	var producers sync.WaitGroup
	for id := range t.Tasks {
		producers.Go(func() { sendShare(t, c, id) })
	}
	go func() {
		producers.Wait()
		close(c)
	}()
	return team(t.Consumers, func(int) uint64 { return drain(c) })
}

// sendShare sends producer id's part of the numbers below N.
func sendShare(t *trial.T, out chan<- int, id int) {
	for i := id; i < t.N; i += t.Tasks {
		out <- i
	}
}

func drain(in <-chan int) uint64 {
	var sum uint64
	for v := range in {
		sum += uint64(v)
	}
	return sum
}

func pipeline(t *trial.T) uint64 {
	c := make(chan int, t.Cap)
	go count(c, 0, t.N)
	for range t.Tasks {
		in, out := c, make(chan int, t.Cap)
		go func() {
			for v := range in {
				out <- v + 1
			}
			close(out)
		}()
		c = out
	}
	return drain(c)
}
