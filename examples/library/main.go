// Library tours baton's API: fork and join, a channel with several senders, and
// a select with a timeout.
//
// It needs only the stock toolchain:
//
//	go run ./examples/library
package main

import (
	"fmt"
	"time"

	"github.com/baton/baton"
)

func main() {
	fmt.Println("fib(25) =", fib(25))
	fmt.Println("sum of the squares up to 100 =", sumOfSquares(100))

	replies := baton.NewChan[string](0)
	baton.Go(func() { replies.Send("pong") })
	fmt.Println("first wait:", await(replies, time.Minute))
	fmt.Println("second wait:", await(replies, 10*time.Millisecond))
}

// fib forks at every level. A G that never blocks needs no stack of its own,
// which is what makes that affordable.
func fib(n int) int {
	if n < 2 {
		return n
	}
	left := baton.Spawn(func() int { return fib(n - 1) })
	right := fib(n - 2)
	return left.Join() + right
}

func sumOfSquares(n int) int {
	squares := baton.NewChan[int](8)
	var senders baton.WaitGroup
	for i := 1; i <= n; i++ {
		senders.Go(func() { squares.Send(i * i) })
	}
	baton.Go(func() {
		senders.Wait()
		squares.Close()
	})

	sum := 0
	for square := range squares.All() {
		sum += square
	}
	return sum
}

func await(replies *baton.Chan[string], patience time.Duration) string {
	var reply string
	if baton.Select(replies.RecvCase(&reply, nil), baton.TimeoutCase(patience)) == 1 {
		return "timed out"
	}
	return reply
}
