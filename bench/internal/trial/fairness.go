package trial

import (
	"time"

	"github.com/baton/baton/bench/internal/work"
)

// RecordLateness sleeps N times for a millisecond, and records by how much each
// sleep overran.
func (t *T) RecordLateness() {
	for range t.N {
		start := time.Now()
		time.Sleep(time.Millisecond)
		t.Delays = append(t.Delays, time.Since(start)-time.Millisecond)
	}
}

// RecordSpeedup stops the clock and sets Figure to how much longer one core
// takes over the given steps of [work.Burn]. Unlike CPU time, that cannot be
// raised by spinning.
func (t *T) RecordSpeedup(steps int) {
	t.Stop()
	start := time.Now()
	work.Occupy(steps)
	t.Figure = time.Since(start).Seconds() / t.wall.Seconds()
}
