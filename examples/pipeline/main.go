// Pipeline finds squares that read the same in both directions, with a goroutine
// for each stage. The source is endless: cancelling a context stops every stage.
//
// It is plain Go. Run it on baton with
//
//	baton run ./examples/pipeline
package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
)

const buffer = 16

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()

	squares := stage(ctx, naturals(ctx), func(n int) (int, bool) { return n * n, true })
	numerals := stage(ctx, squares, func(n int) (string, bool) { return strconv.Itoa(n), true })
	palindromes := stage(ctx, numerals, func(s string) (string, bool) { return s, isPalindrome(s) })
	for range 10 {
		fmt.Println(<-palindromes)
	}
}

// naturals sends 1, 2, 3 and so on until ctx is done.
func naturals(ctx context.Context) <-chan int {
	out := make(chan int, buffer)
	go func() {
		defer close(out)
		for n := 1; send(ctx, out, n); n++ {
		}
	}()
	return out
}

// stage passes each value from in through f, and sends on those that f keeps.
func stage[In, Out any](ctx context.Context, in <-chan In, f func(In) (result Out, keep bool)) <-chan Out {
	out := make(chan Out, buffer)
	go func() {
		defer close(out)
		for v := range in {
			if result, keep := f(v); keep && !send(ctx, out, result) {
				return
			}
		}
	}()
	return out
}

// send reports false if ctx was done before out took v.
func send[T any](ctx context.Context, out chan<- T, v T) bool {
	select {
	case out <- v:
		return true
	case <-ctx.Done():
		return false
	}
}

func isPalindrome(s string) bool {
	reversed := []byte(s)
	slices.Reverse(reversed)
	return string(reversed) == s
}
