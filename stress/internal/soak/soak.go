// Package soak runs workloads that check their own results, over and over, while it
// makes the scheduler's life hard. A wrong result ends the process.
package soak

import (
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/baton/baton/stress/internal/api"
)

const maxProcs = 64

// A Soak is the state that lasts from one round to the next.
type Soak struct {
	api.API[*Message]
	delivered atomic.Int64
	echo      *echo
}

// Run runs rounds for at least d, and calls report now and then between two of them.
// Every workload takes part in the first round, and some in each of the others.
func Run(a api.API[*Message], d time.Duration, report func(Sample)) {
	debug.SetGCPercent(5)
	runtime.GOMAXPROCS(maxProcs)
	s := &Soak{API: a}
	s.echo = s.startEcho()
	workloads := []func(){s.stream, s.cancelStream, s.closeStream, s.pipe, s.locks, s.tree, s.echo.ask, s.resize}
	period := min(d/20, time.Second)
	start := time.Now()
	reported := start
	for round, chosen := 1, workloads; ; round++ {
		s.together(len(chosen), func(i int) { chosen[i]() })
		over := time.Since(start) >= d
		if over || time.Since(reported) >= period {
			report(measure(round, s.delivered.Load()))
			reported = time.Now()
		}
		if over {
			return
		}
		// A workload that runs alone has no other's wake-ups to make up for one that it loses.
		rand.Shuffle(len(workloads), func(i, j int) { workloads[i], workloads[j] = workloads[j], workloads[i] })
		chosen = workloads[:upTo(upTo(len(workloads)))]
	}
}

// resize changes the number of Ps under the other workloads, most often to a small one.
// A fall to one is the hardest: for a moment, all the library's Ms share a thread.
func (s *Soak) resize() {
	for range upTo(6) {
		s.Sleep(moment())
		runtime.GOMAXPROCS(upTo(maxProcs >> rand.N(7)))
	}
}

// together calls f(0) to f(n-1), each in a G, and waits for them.
func (s *Soak) together(n int, f func(i int)) { s.start(n, f).Wait() }

func (s *Soak) start(n int, f func(i int)) api.WaitGroup {
	wg := s.NewWaitGroup()
	for i := range n {
		wg.Go(func() { f(i) })
	}
	return wg
}

// upTo returns a number from 1 to n.
func upTo(n int) int { return 1 + rand.N(n) }

// moment returns a time that is most often well under the scheduler's millisecond, and
// sometimes over it.
func moment() time.Duration { return 1 + rand.N(4*time.Millisecond>>rand.N(10)) }

// fail ends the process. It does not panic, as the workloads recover panics.
func fail(format string, args ...any) {
	fmt.Fprintf(os.Stderr, "soak: %s\n\n%s", fmt.Sprintf(format, args...), debug.Stack())
	os.Exit(1)
}

func must(err error) {
	if err != nil {
		fail("%v", err)
	}
}
