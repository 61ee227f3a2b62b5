package stress

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/baton/baton/stress/internal/soak"
)

var soakTime = flag.Duration("soak", 3*time.Second, "how long to soak")

func TestSoak(t *testing.T) {
	eachSubject(t, func(t *testing.T, s subject) {
		t.Parallel()
		var stops atomic.Int64
		samples, peak, err := job[time.Duration, soak.Sample]{
			name:   "soak",
			input:  *soakTime,
			meddle: func(ctx context.Context, worker *os.Process) { stopAndContinue(ctx, worker, &stops) },
		}.run(s)
		if err != nil {
			t.Fatalf("after %d samples: %v", len(samples), err)
		}
		last := samples[len(samples)-1]
		t.Logf("%d rounds, %d messages, %d stops, %d MiB at the peak", last.Rounds, last.Delivered, stops.Load(), peak/mib)
		for _, g := range gauges {
			floors := g.floors(samples)
			t.Logf("%s, the least in each quarter: %d", g.name, floors)
			if g.grew(floors) {
				t.Errorf("%s grew by more than %d", g.name, g.slack)
			}
		}
	}, command, library)
}

// stopAndContinue leaves the worker running, so that it can answer the watchdog.
func stopAndContinue(ctx context.Context, worker *os.Process, stops *atomic.Int64) {
	for ctx.Err() == nil && worker.Signal(syscall.SIGSTOP) == nil {
		time.Sleep(rand.N(200 * time.Millisecond >> rand.N(8)))
		if worker.Signal(syscall.SIGCONT) == nil {
			stops.Add(1)
		}
		time.Sleep(rand.N(500 * time.Millisecond))
	}
}

// A gauge is a figure that must stay flat, within a slack for bounded pools that fill slowly.
// The largest of those is 64 free carriers for each of 64 Ps.
type gauge struct {
	name  string
	read  func(soak.Sample) int64
	slack int64
}

var gauges = []gauge{
	{"live heap in KiB", func(s soak.Sample) int64 { return s.Heap >> 10 }, 6 << 10},
	{"resident KiB", func(s soak.Sample) int64 { return s.Resident >> 10 }, 48 << 10},
	{"goroutines", func(s soak.Sample) int64 { return s.Goroutines }, 64 * 64},
	{"threads", func(s soak.Sample) int64 { return s.Threads }, 128},
}

// floors returns the least reading in each quarter of the samples. A leak raises those, and a
// burst does not.
func (g gauge) floors(samples []soak.Sample) (floors [4]int64) {
	for q := range floors {
		from := q * len(samples) / 4
		floors[q] = math.MaxInt64
		for _, s := range samples[from:max(from+1, (q+1)*len(samples)/4)] {
			floors[q] = min(floors[q], g.read(s))
		}
	}
	return floors
}

// grew leaves the first quarter for warming up.
func (g gauge) grew(floors [4]int64) bool { return floors[3]-floors[1] > g.slack }

func TestGaugeTellsALeakFromABurst(t *testing.T) {
	g := gauge{read: func(s soak.Sample) int64 { return s.Heap }, slack: 2}
	for heaps, leaks := range map[[8]int64]bool{
		{1, 2, 3, 4, 5, 6, 7, 8}:  true,
		{1, 5, 5, 5, 9, 5, 5, 99}: false,
	} {
		var samples []soak.Sample
		for _, heap := range heaps {
			samples = append(samples, soak.Sample{Heap: heap})
		}
		if g.grew(g.floors(samples)) != leaks {
			t.Errorf("%v: want a leak to be %t", heaps, leaks)
		}
	}
}
