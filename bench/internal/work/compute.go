// Package work holds what every side of a comparison has in common: inputs,
// sequential computation and fixtures. It schedules nothing that is timed.
package work

import (
	"math"
	"math/big"
	"math/rand/v2"
	"sync/atomic"
	"time"
)

// Burn keeps a core busy for the given number of steps, about four cycles each,
// without touching memory.
//
//go:noinline
func Burn(x uint64, steps int) uint64 {
	for range steps {
		x = x*BurnMultiplier + BurnIncrement
	}
	return x
}

// The coefficients of Burn's linear congruential generator.
const (
	BurnMultiplier = 6364136223846793005
	BurnIncrement  = 1442695040888963407
)

// occupied takes results that nobody wants, so that a compiler cannot drop the work.
var occupied atomic.Uint64

// Occupy is [Burn] for callers that only want the time to pass.
func Occupy(steps int) { occupied.Store(Burn(0, steps)) }

// Sum adds up values.
func Sum(values []uint64) uint64 {
	var sum uint64
	for _, v := range values {
		sum += v
	}
	return sum
}

// Shuffled returns 0 to n-1 in an order that depends only on n.
func Shuffled(n int) []int {
	return rand.New(rand.NewPCG(1, 2)).Perm(n)
}

// Merge joins the sorted halves s[:mid] and s[mid:], using scratch, which is as
// long as s.
func Merge(s, scratch []int, mid int) {
	left, right := scratch[:mid], s[mid:]
	copy(left, s)
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && right[0] < left[0] {
			s[i], right = right[0], right[1:]
		} else {
			s[i], left = left[0], left[1:]
		}
	}
}

// InPlace counts the elements that equal their index: all of them, once the
// result of [Shuffled] is sorted.
func InPlace(s []int) uint64 {
	var n uint64
	for i, v := range s {
		if i == v {
			n++
		}
	}
	return n
}

// Fibonacci returns the first Fibonacci number that is at least forks, and its
// index. Computing it by naive recursion splits about that many times.
func Fibonacci(forks int) (index int, value uint64) {
	for next := uint64(1); value < uint64(forks); index++ {
		value, next = next, value+next
	}
	return index, value
}

// SieveLimit returns the limit at which a chain of prime filters passes roughly
// the given number of messages.
func SieveLimit(messages int) int {
	return int(10 * math.Sqrt(float64(messages)))
}

// PrimeSum adds up the primes below limit.
func PrimeSum(limit int) uint64 {
	var sum uint64
	for i := range int64(limit) {
		if big.NewInt(i).ProbablyPrime(0) { // exact below 2⁶⁴
			sum += uint64(i)
		}
	}
	return sum
}

// Nap returns how long sleeper i sleeps: 1 to 20 ms, scattered so that timers
// are not added in the order in which they fire.
func Nap(i int) time.Duration {
	return time.Millisecond + time.Duration(i*7919%19000)*time.Microsecond
}
