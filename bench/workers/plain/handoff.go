package main

import (
	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

func pingPong[E comparable](t *trial.T) uint64 {
	values := work.Values[E]()
	ping, pong := make(chan E), make(chan E)
	t.Start()
	go echo(ping, pong)
	var intact uint64
	for i := range t.N {
		ping <- values[byte(i)]
		if <-pong == values[byte(i)] {
			intact++
		}
	}
	close(ping)
	return intact
}

func echo[E any](in <-chan E, out chan<- E) {
	for v := range in {
		out <- v
	}
}

func ring(t *trial.T) uint64 {
	links := make([]chan int, t.Tasks)
	for i := range links {
		links[i] = make(chan int)
	}
	go func() { links[0] <- t.N - 1 }()
	return team(t.Tasks, func(id int) (sum uint64) {
		in, out := links[id], links[(id+1)%t.Tasks]
		defer close(out)
		for token := range in {
			if token == 0 {
				break
			}
			sum += uint64(token)
			out <- token - 1
		}
		return sum
	})
}

func sieve(t *trial.T) uint64 {
	numbers := make(chan int)
	go count(numbers, 2, work.SieveLimit(t.N))
	var sum uint64
	for {
		prime, ok := <-numbers
		if !ok {
			return sum
		}
		sum += uint64(prime)
		rest := make(chan int)
		go dropMultiples(numbers, rest, prime)
		numbers = rest
	}
}

// count sends the numbers from first up to limit, and closes out.
func count(out chan<- int, first, limit int) {
	for i := first; i < limit; i++ {
		out <- i
	}
	close(out)
}

func dropMultiples(in <-chan int, out chan<- int, prime int) {
	for v := range in {
		if v%prime != 0 {
			out <- v
		}
	}
	close(out)
}
