package history

import (
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/baton/baton/stress/internal/api"
)

// A Batch is a Program to run many times. The runs take turns at each Round, and so share
// the cost of waiting for a rest.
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
		for _, r := range runs {
			r.start(round)
		}
		awaitRest()
		for _, r := range runs {
			r.history.Rests = append(r.history.Rests, r.clock.Add(1))
		}
	}
	histories := make([]History, len(runs))
	for i, r := range runs {
		for _, log := range r.logs {
			r.history.Events = append(r.history.Events, *log...)
		}
		histories[i] = r.history
	}
	return histories
}

type run struct {
	*objects
	clock   atomic.Int64
	logs    []*[]Event // by G
	history History
}

func newRun(a api.API[int], capacities [Chans]int) *run {
	return &run{objects: newObjects(a, capacities), history: History{Capacities: capacities}}
}

// start starts the Gs in a random order, and returns when all have begun.
func (r *run) start(round Round) {
	var begun sync.WaitGroup
	var arrivals atomic.Int64
	first := len(r.logs)
	for range round {
		r.logs = append(r.logs, new([]Event))
	}
	begun.Add(len(round))
	living.Add(int64(len(round)))
	for _, i := range rand.Perm(len(round)) {
		log := r.logs[first+i]
		r.api.Go(func() {
			begun.Done()
			pairUp(&arrivals)
			r.follow(round[i], first+i, log)
			living.Add(-1)
		})
	}
	begun.Wait()
}

// pairUp has every other G spin a while for the next. A Script takes far less time than
// waking a thread does, so else they would seldom run in parallel.
func pairUp(arrivals *atomic.Int64) {
	if n := arrivals.Add(1); n%2 == 1 && runtime.GOMAXPROCS(0) > 1 {
		for start := time.Now(); arrivals.Load() == n && time.Since(start) < 100*time.Microsecond; {
		}
	}
}

func (r *run) follow(script Script, g int, log *[]Event) {
	*log = make([]Event, 0, len(script))
	for _, op := range script {
		if rand.N(8) == 0 {
			r.api.Yield()
		}
		if !r.claim(op) {
			continue
		}
		*log = append(*log, Event{G: g, Op: op, Return: Never})
		e := &(*log)[len(*log)-1]
		e.Call = r.clock.Add(1)
		e.Result = r.perform(op)
		e.Return = r.clock.Add(1)
		r.credit(op, e.Result)
	}
}
