// Package trial is the part that all worker programs share: it runs one
// workload once, measures it and checks its result.
package trial

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/montanaflynn/stats"

	"github.com/baton/baton/bench/internal/suite"
)

// Func is one side's implementation of a workload. It returns the result that
// [suite.Workload.Want] predicts.
type Func func(t *T) uint64

// T gives a workload its parameters and its clock. The clock runs from the call
// to the return, unless the workload says otherwise.
type T struct {
	suite.Params

	// Figure is set by the workloads that work out their row's figure themselves.
	Figure float64
	// Delays is set by the workloads whose row reports a percentile.
	Delays []time.Duration
	// Disturbed is set when the conditions that the figure needs did not hold.
	Disturbed bool

	started   time.Time
	startCPU  time.Duration
	stopped   bool
	wall, cpu time.Duration
}

// Start restarts the clock, to leave set-up out.
func (t *T) Start() { t.startCPU, t.started = cpuTime(), time.Now() }

// Stop stops the clock, to leave checking and clean-up out.
func (t *T) Stop() {
	if !t.stopped {
		t.wall, t.cpu, t.stopped = time.Since(t.started), cpuTime()-t.startCPU, true
	}
}

// Sample is what a worker prints, as JSON.
type Sample struct {
	Figure    float64 // in the unit of the row's metric
	Wall, CPU time.Duration
	PeakBytes int64 // the process's peak resident memory
	Disturbed bool  `json:",omitempty"` // take the measurement again
}

// Measure runs f as row's workload. A wrong result is an error.
func Measure(row suite.Row, f Func) (Sample, error) {
	t, err := run(row.Workload, row.Params, f)
	if err != nil {
		return Sample{}, err
	}
	s := Sample{Wall: t.wall, CPU: t.cpu, PeakBytes: peakMemory(), Disturbed: t.Disturbed}
	switch row.Metric {
	case suite.Time:
		s.Figure = t.wall.Seconds() * 1000
	case suite.CPUTime:
		s.Figure = t.cpu.Seconds() * 1000
	case suite.CPUShare:
		s.Figure = 100 * t.cpu.Seconds() / t.wall.Seconds()
	case suite.Median:
		s.Figure, err = percentile(t.Delays, 50)
	case suite.P90:
		s.Figure, err = percentile(t.Delays, 90)
	case suite.P99:
		s.Figure, err = percentile(t.Delays, 99)
	case suite.Allocs:
		s.Figure, err = allocsPerOp(row, f)
	case suite.NsPerOp:
		s.Figure = float64(t.wall.Nanoseconds()) / float64(row.N)
	case suite.Bytes, suite.MiB, suite.Share, suite.Speedup:
		s.Figure = t.Figure
	}
	return s, err
}

func run(w suite.Workload, p suite.Params, f Func) (*T, error) {
	t := &T{Params: p}
	t.Start()
	got := f(t)
	t.Stop()
	if want := w.Want(p); got != want {
		return nil, fmt.Errorf("wrong result: got %d, want %d", got, want)
	}
	return t, nil
}

// percentile is in microseconds.
func percentile(delays []time.Duration, percent float64) (float64, error) {
	ns, err := stats.PercentileNearestRank(stats.LoadRawData(delays), percent)
	return ns / 1000, err
}

// allocsPerOp compares a run of 2N operations with one of N, so that what
// set-up allocates cancels out.
func allocsPerOp(row suite.Row, f Func) (float64, error) {
	count := func(n int) (float64, error) {
		p := row.Params
		p.N = n
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := run(row.Workload, p, f)
		runtime.ReadMemStats(&after)
		return float64(after.Mallocs - before.Mallocs), err
	}
	short, shortErr := count(row.N)
	long, longErr := count(2 * row.N)
	return max(long-short, 0) / float64(row.N), errors.Join(shortErr, longErr)
}
