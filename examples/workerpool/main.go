// Workerpool shares a search among a fixed number of goroutines: for each range
// of numbers, which one starts the longest Collatz sequence?
//
// It is plain Go. Run it on baton with
//
//	baton run ./examples/workerpool
package main

import (
	"fmt"
	"sync"
)

const (
	workers   = 4
	ranges    = 8
	rangeSize = 10_000
)

// A record is the longest sequence that starts in one range.
type record struct {
	job          int
	start, steps int64
}

func main() {
	jobs := make(chan int)
	go func() {
		for job := range ranges {
			jobs <- job
		}
		close(jobs)
	}()

	results := make(chan record)
	var pool sync.WaitGroup
	for range workers {
		pool.Go(func() {
			for job := range jobs {
				results <- search(job)
			}
		})
	}
	go func() {
		pool.Wait()
		close(results)
	}()

	// Workers finish in any order, so the output waits for them all.
	var records [ranges]record
	for r := range results {
		records[r.job] = r
	}
	for job, r := range records {
		fmt.Printf("%d to %d: %d takes %d steps\n", job*rangeSize+1, (job+1)*rangeSize, r.start, r.steps)
	}
}

func search(job int) record {
	best := record{job: job}
	for i := range rangeSize {
		start := int64(job*rangeSize + i + 1)
		if steps := collatz(start); steps > best.steps {
			best.start, best.steps = start, steps
		}
	}
	return best
}

// collatz counts the steps from n to 1.
func collatz(n int64) (steps int64) {
	for ; n != 1; steps++ {
		if n%2 == 0 {
			n /= 2
		} else {
			n = 3*n + 1
		}
	}
	return steps
}
