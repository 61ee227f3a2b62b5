package timer

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/baton/baton/internal/core/host"
)

// A rig is a Heap that records what its Timers do.
type rig struct {
	heap         Heap
	fired, wakes []int64
}

func newRig() *rig {
	r := new(rig)
	r.heap.Waker = r
	return r
}

func (r *rig) WakeBy(when int64) { r.wakes = append(r.wakes, when) }
func (r *rig) Fire(late int64)   { r.fired = append(r.fired, late) }
func (*rig) Retract() bool       { return false }

func want(t *testing.T, what string, got []int64, want ...int64) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func TestTimersFireInOrderUnlessStoppedOrMoved(t *testing.T) {
	const now = 1_000_000
	r, timers, random := newRig(), make([]Timer, 5000), rand.New(rand.NewPCG(1, 2))
	due := map[int]int64{}
	for range 4 * len(timers) {
		i, when := random.IntN(len(timers)), max(0, random.Int64N(now)-now/5)
		timers[i].Action = r
		if pending := timers[i].Set(&r.heap, when, 0); pending != (due[i] != 0) {
			t.Fatalf("Set reports %v for a Timer due at %d", pending, due[i])
		}
		due[i] = when
	}
	var lateness []int64
	for _, when := range due {
		if when != 0 {
			lateness = append(lateness, now-when)
		}
	}
	slices.Sort(lateness)
	slices.Reverse(lateness)
	r.heap.Run(now, 10)
	want(t, "the first ten", r.fired, lateness[:10]...)
	r.heap.Run(now, len(timers))
	want(t, "all", r.fired, lateness...)
	if r.heap.Next() != host.Forever || cap(r.heap.entries) > 1024 {
		t.Errorf("an empty Heap is next due at %d, with room for %d", r.heap.Next(), cap(r.heap.entries))
	}
}

func TestOnlyANewFirstTimerWakes(t *testing.T) {
	r := newRig()
	for _, when := range []int64{50, 70, 30, 40} {
		(&Timer{Action: r}).Set(&r.heap, when, 0)
	}
	want(t, "wakes", r.wakes, 50, 30)
}

func TestATickerKeepsItsBeatAndDropsMissedTicks(t *testing.T) {
	r := newRig()
	(&Timer{Action: r}).Set(&r.heap, 100, 100)
	for _, now := range []int64{99, 101, 450, 499, 500} {
		r.heap.Run(now, 10)
	}
	want(t, "lateness", r.fired, 1, 250, 0)
}

func TestALazyTimerIsInTheHeapOnlyWhileWatched(t *testing.T) {
	r := newRig()
	lazy := &Timer{Action: r, Lazy: true}
	lazy.Set(&r.heap, 5, 0)
	next := []int64{r.heap.Next()}
	lazy.Watch(&r.heap)
	next = append(next, r.heap.Next())
	lazy.Unwatch()
	want(t, "next", append(next, r.heap.Next()), host.Forever, 5, host.Forever)
	if lazy.Poll(); len(r.fired) != 1 {
		t.Errorf("Poll fired it %d times", len(r.fired))
	}
}
