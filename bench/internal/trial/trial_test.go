package trial

import (
	"math"
	"testing"
	"time"

	"github.com/baton/baton/bench/internal/suite"
)

// counting is a row whose right result is N.
func counting(m suite.Metric) suite.Row {
	return suite.Row{Workload: suite.Yield, Params: suite.Params{N: 1000}, Metric: m}
}

func TestWrongResultIsAnError(t *testing.T) {
	if _, err := Measure(counting(suite.Time), func(t *T) uint64 { return uint64(t.N - 1) }); err == nil {
		t.Error("a workload that lost an operation was accepted")
	}
}

func TestPercentileOfDelays(t *testing.T) {
	s, err := Measure(counting(suite.P99), func(t *T) uint64 {
		for i := t.N; i > 0; i-- {
			t.Delays = append(t.Delays, time.Duration(i)*time.Microsecond)
		}
		return uint64(t.N)
	})
	if err != nil || s.Figure != 990 {
		t.Errorf("p99 of 1 to 1000 µs = %v, %v, want 990", s.Figure, err)
	}
}

var escaped *[64]byte

func TestAllocsLeaveSetUpOut(t *testing.T) {
	const setUp, perOp = 5000, 2
	s, err := Measure(counting(suite.Allocs), func(t *T) uint64 {
		for range setUp + perOp*t.N {
			escaped = new([64]byte)
		}
		return uint64(t.N)
	})
	if err != nil || math.Abs(s.Figure-perOp) > 0.1 {
		t.Errorf("allocations per operation = %v, %v, want %d", s.Figure, err, perOp)
	}
}
