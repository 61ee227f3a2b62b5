package history

import (
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"sync/atomic"

	"github.com/baton/baton/stress/internal/api"
)

// A Batch is a Program to run many times. The runs go through each Round together, and so
// share the cost of waking threads and of waiting for a rest.
type Batch struct {
	Program Program
	Runs    int
}

// Run returns the History of each run. Nothing else may be going on in the process, and the
// Gs that are blocked at the end stay for good.
func (b Batch) Run(a api.API[int]) []History {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // see awaitRest
	runs := make([]*run, b.Runs)
	for i := range runs {
		runs[i] = newRun(a, b.Program.Capacities)
	}
	for _, round := range b.Program.Rounds {
		var actors []*actor
		for _, r := range runs {
			actors = append(actors, r.cast(round)...)
		}
		start(a, actors)
		awaitRest()
		for _, r := range runs {
			r.history.Rests = append(r.history.Rests, r.clock.Add(1))
		}
	}
	histories := make([]History, len(runs))
	for i, r := range runs {
		for _, g := range r.actors {
			r.history.Events = append(r.history.Events, g.log...)
		}
		histories[i] = r.history
	}
	return histories
}

type run struct {
	*objects
	clock   atomic.Int64
	actors  []*actor
	history History
}

func newRun(a api.API[int], capacities [Chans]int) *run {
	return &run{objects: newObjects(a, capacities), history: History{Capacities: capacities}}
}

// cast returns an actor for each Script, in a random order.
func (r *run) cast(round Round) []*actor {
	first, arrivals := len(r.actors), new(atomic.Int64)
	for _, script := range round {
		r.actors = append(r.actors, &actor{run: r, arrivals: arrivals, g: len(r.actors), script: script, log: make([]Event, 0, len(script))})
	}
	cast := slices.Clone(r.actors[first:])
	rand.Shuffle(len(cast), func(i, j int) { cast[i], cast[j] = cast[j], cast[i] })
	return cast
}
