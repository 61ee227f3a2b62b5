package main

import (
	"github.com/baton/baton"
	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

func pingPong[E comparable](t *trial.T) uint64 {
	values := work.Values[E]()
	ping, pong := baton.NewChan[E](0), baton.NewChan[E](0)
	t.Start()
	baton.Go(func() { echo(ping, pong) })
	var intact uint64
	for i := range t.N {
		ping.Send(values[byte(i)])
		if v, _ := pong.Recv(); v == values[byte(i)] {
			intact++
		}
	}
	ping.Close()
	return intact
}

func echo[E any](in, out *baton.Chan[E]) {
	for v := range in.All() {
		out.Send(v)
	}
}

func ring(t *trial.T) uint64 {
	links := make([]*baton.Chan[int], t.Tasks)
	for i := range links {
		links[i] = baton.NewChan[int](0)
	}
	baton.Go(func() { links[0].Send(t.N - 1) })
	return team(t.Tasks, func(id int) (sum uint64) {
		in, out := links[id], links[(id+1)%t.Tasks]
		defer out.Close()
		for token := range in.All() {
			if token == 0 {
				break
			}
			sum += uint64(token)
			out.Send(token - 1)
		}
		return sum
	})
}

func sieve(t *trial.T) uint64 {
	source := baton.NewChan[int](0)
	baton.Go(func() { count(source, 2, work.SieveLimit(t.N)) })
	numbers := source
	var sum uint64
	for {
		prime, ok := numbers.Recv()
		if !ok {
			return sum
		}
		sum += uint64(prime)
		in, rest := numbers, baton.NewChan[int](0)
		baton.Go(func() { dropMultiples(in, rest, prime) })
		numbers = rest
	}
}

// count sends the numbers from first up to limit, and closes out.
func count(out *baton.Chan[int], first, limit int) {
	for i := first; i < limit; i++ {
		out.Send(i)
	}
	out.Close()
}

func dropMultiples(in, out *baton.Chan[int], prime int) {
	for v := range in.All() {
		if v%prime != 0 {
			out.Send(v)
		}
	}
	out.Close()
}
