// Library is the worker written on baton's library and built by go. It follows
// the plain worker function for function; sharing code with it would put an
// indirect call in every timed loop.
package main

import (
	"fmt"

	"github.com/baton/baton"
	"github.com/baton/baton/bench/internal/suite"
	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

func main() {
	trial.Main(func() trial.Workloads {
		all := workloads()
		for w, f := range all {
			all[w] = rooted(f)
		}
		return all
	})
}

// rooted runs f in a G, unless the row is about calls from a plain goroutine.
func rooted(f trial.Func) trial.Func {
	return func(t *trial.T) uint64 {
		if t.Outside {
			return f(t)
		}
		return baton.Spawn(func() uint64 { return f(t) }).Join()
	}
}

func workloads() trial.Workloads {
	return trial.Workloads{
		suite.Spawn:     spawn,
		suite.Waves:     waves,
		suite.Skynet:    skynet,
		suite.MergeSort: mergeSort,
		suite.Fib:       fib,

		suite.PingPongInt:    pingPong[int],
		suite.PingPongString: pingPong[string],
		suite.PingPong256:    pingPong[work.Struct256],
		suite.Ring:           ring,
		suite.Sieve:          sieve,
		suite.Actors:         actors,

		suite.StreamInt:       stream[int],
		suite.StreamString:    stream[string],
		suite.StreamPointer:   stream[*int],
		suite.StreamInterface: stream[fmt.Stringer],
		suite.Stream16:        stream[work.Struct16],
		suite.Stream256:       stream[work.Struct256],
		suite.Fan:             fan,
		suite.Pipeline:        pipeline,
		suite.Select:          selectOver,

		suite.Yield:    yield,
		suite.Sleepers: sleepers,
		suite.Timeouts: timeouts,
		suite.Mutex:    mutex,
		suite.FileRead: fileRead,

		suite.BlockSleep: blockedAt(work.SleepGate),
		suite.BlockMutex: blockedAt(work.MutexGate),
		suite.BlockChan:  blockedAt(work.ChanGate),
		suite.BlockNet:   blockedAt(work.NetGate),

		suite.Unstarted: unstarted,
		suite.Parked:    parked,
		suite.Burst:     burst,

		suite.TwoStages:   twoStages,
		suite.ReadyWait:   readyWait,
		suite.SpawnWait:   spawnWait,
		suite.BesidePairs: besidePairs((*trial.T).RecordLateness),
		suite.BesideNet:   besidePairs((*trial.T).RecordRoundTrips),
		suite.Trickle:     trickle,
		suite.Idle:        idle,

		suite.UrgentSleeper: urgentSleeper,
		suite.Weights:       weights,
		suite.Batches:       batches,
		suite.Unbounded:     unbounded,
		suite.WithContext:   withContext,
		suite.ForkJoin:      forkJoin,
		suite.ParallelFor:   parallelFor,
		suite.Group:         group,
		suite.SelectSlice:   selectSlice,
		suite.OnRuntime:     onRuntime,
	}
}
