package baton_test

import (
	"math"
	"testing"
	"time"

	"github.com/baton/baton"
)

func TestDelayTakesAFraction(t *testing.T) {
	var stats baton.ClassStats
	stats.Delays[0], stats.Delays[3] = 90, 10
	equal(t, "the median", stats.Delay(0.5), time.Microsecond)
	equal(t, "the 99th percentile", stats.Delay(0.99), 8*time.Microsecond)
	for _, wrong := range []float64{99, -1, math.NaN()} {
		wantPanic(t, "from 0 to 1", func() { stats.Delay(wrong) })
	}
}
