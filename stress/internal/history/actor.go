package history

import (
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/baton/baton/stress/internal/api"
)

// An actor is one G of a run.
type actor struct {
	*run
	arrivals *atomic.Int64 // shared by the run's actors of one Round
	g        int
	script   Script
	log      []Event
}

// start spawns a G for each actor. A G takes the next actor only when it begins, so that
// those of one run begin together, in whatever order the scheduler takes the Gs.
func start(a api.API[int], actors []*actor) {
	var taken atomic.Int64
	parallel := runtime.GOMAXPROCS(0) > 1
	living.Add(int64(len(actors)))
	for range actors {
		a.Go(func() {
			self := actors[taken.Add(1)-1]
			if parallel {
				self.pairUp()
			}
			self.act()
			living.Add(-1)
		})
	}
}

// pairUp has every other actor spin a while for the next. A Script takes far less time than
// starting a G does, so else they would seldom run in parallel.
func (a *actor) pairUp() {
	if n := a.arrivals.Add(1); n%2 == 1 {
		for start := time.Now(); a.arrivals.Load() == n && time.Since(start) < 100*time.Microsecond; {
		}
	}
}

func (a *actor) act() {
	for _, op := range a.script {
		if rand.N(8) == 0 {
			a.api.Yield()
		}
		if !a.claim(op) {
			continue
		}
		a.log = append(a.log, Event{G: a.g, Op: op, Return: Never})
		e := &a.log[len(a.log)-1]
		e.Call = a.clock.Add(1)
		e.Result = a.perform(op)
		e.Return = a.clock.Add(1)
		a.credit(op, e.Result)
	}
}
