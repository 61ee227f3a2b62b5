// Sieve finds primes with a chain of goroutines, one for each prime found so
// far. Nearly all its time goes on handing numbers from one to the next.
//
// It is plain Go. Run it on baton with
//
//	baton run ./examples/sieve
package main

import "fmt"

const limit = 10_000

func main() {
	var primes []int
	for numbers := candidates(); ; {
		// What gets through every filter so far has no smaller prime factor.
		prime, ok := <-numbers
		if !ok {
			break
		}
		primes = append(primes, prime)
		numbers = withoutMultiples(numbers, prime)
	}
	fmt.Printf("%d primes below %d\n", len(primes), limit)
	fmt.Println("first:", primes[:10])
	fmt.Println("last:", primes[len(primes)-5:])
}

func candidates() <-chan int {
	out := make(chan int)
	go func() {
		defer close(out)
		for n := 2; n < limit; n++ {
			out <- n
		}
	}()
	return out
}

func withoutMultiples(in <-chan int, prime int) <-chan int {
	out := make(chan int)
	go func() {
		defer close(out)
		for n := range in {
			if n%prime != 0 {
				out <- n
			}
		}
	}()
	return out
}
