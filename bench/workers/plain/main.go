// Plain is the worker written in ordinary Go. Built by go it is the stock side,
// and built by baton it is the command side.
package main

import (
	"fmt"

	"github.com/baton/baton/bench/internal/suite"
	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

func main() { trial.Main(workloads) }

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
		suite.TCPEcho:  tcpEcho,
		suite.HTTP:     httpRequests,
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
		suite.BesideLoops: besideLoops,
		suite.BesidePairs: besidePairs((*trial.T).RecordLateness),
		suite.BesideNet:   besidePairs((*trial.T).RecordRoundTrips),
		suite.Trickle:     trickle,
		suite.Idle:        idle,

		suite.Batches:     stream[int],
		suite.Unbounded:   stream[int],
		suite.WithContext: withContext,
		suite.ParallelFor: waves,
		suite.Group:       spawn,
		suite.SelectSlice: selectSlice,
		suite.OnRuntime:   spawn,
	}
}
