package main

import (
	"runtime/debug"
	"sync/atomic"

	"github.com/baton/baton"
	"github.com/baton/baton/bench/internal/trial"
)

func unstarted(t *trial.T) uint64 {
	var ran atomic.Uint64
	var wg baton.WaitGroup
	wg.Add(t.N)
	// One closure serves all the tasks, so that only the scheduler's bytes count.
	task := func() {
		ran.Add(1)
		wg.Done()
	}
	debug.SetGCPercent(-1) // a collection would let the tasks run
	before := trial.Allocated()
	baton.Yield() // begin a fresh time slice
	for range t.N {
		baton.Go(task)
	}
	t.Figure = (trial.Allocated() - before) / float64(t.N)
	t.Disturbed = ran.Load() > 0
	wg.Wait()
	return ran.Load()
}

// park starts n tasks that wait on one channel. The function that it returns
// lets them finish, and says how many did.
func park(n int) (release func() uint64) {
	gate := baton.NewChan[struct{}](0)
	var finished atomic.Uint64
	var arrived, done baton.WaitGroup
	arrived.Add(n)
	done.Add(n)
	task := func() {
		arrived.Done()
		gate.Recv()
		finished.Add(1)
		done.Done()
	}
	for range n {
		baton.Go(task)
	}
	arrived.Wait()
	return func() uint64 {
		gate.Close()
		done.Wait()
		return finished.Load()
	}
}

func parked(t *trial.T) uint64 {
	before := trial.Live()
	release := park(t.N)
	t.Figure = (trial.Live() - before) / float64(t.N)
	return release()
}

func burst(t *trial.T) uint64 {
	finished := park(t.N)()
	t.Stop()
	t.Figure = trial.HeldMiB()
	return finished
}
