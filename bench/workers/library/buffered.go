package main

import (
	"github.com/baton/baton"
	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

func stream[E comparable](t *trial.T) uint64 { return streamOn(t, baton.NewChan[E](t.Cap)) }

func streamOn[E comparable](t *trial.T, c *baton.Chan[E]) uint64 {
	values := work.Values[E]()
	t.Start()
	baton.Go(func() {
		for i := range t.N {
			c.Send(values[byte(i)])
		}
		c.Close()
	})
	var inOrder uint64
	for v := range c.All() {
		if v != values[byte(inOrder)] {
			panic("an element was lost, repeated or damaged")
		}
		inOrder++
	}
	return inOrder
}

func fan(t *trial.T) uint64 {
	c := baton.NewChan[int](t.Cap)
	var producers baton.WaitGroup
	for id := range t.Tasks {
		producers.Go(func() { sendShare(t, c, id) })
	}
	baton.Go(func() {
		producers.Wait()
		c.Close()
	})
	return team(t.Consumers, func(int) uint64 { return drain(c) })
}

// sendShare sends producer id's part of the numbers below N.
func sendShare(t *trial.T, out *baton.Chan[int], id int) {
	for i := id; i < t.N; i += t.Tasks {
		out.Send(i)
	}
}

func drain(in *baton.Chan[int]) uint64 {
	var sum uint64
	for v := range in.All() {
		sum += uint64(v)
	}
	return sum
}

func pipeline(t *trial.T) uint64 {
	source := baton.NewChan[int](t.Cap)
	baton.Go(func() { count(source, 0, t.N) })
	c := source
	for range t.Tasks {
		in, out := c, baton.NewChan[int](t.Cap)
		baton.Go(func() {
			for v := range in.All() {
				out.Send(v + 1)
			}
			out.Close()
		})
		c = out
	}
	return drain(c)
}
