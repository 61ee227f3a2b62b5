package suite

import "github.com/baton/baton/bench/internal/work"

// Workload names an algorithm that each side implements in its own terms.
type Workload int

// The workloads. Letters and names refer to [Params].
const (
	Spawn     Workload = iota // start N tasks that each store their number, then join them
	Waves                     // N tasks of Steps each, started and joined Tasks at a time
	Skynet                    // a ten-way tree with N leaves, summed over unbuffered channels
	MergeSort                 // sort N numbers with a task per split
	Fib                       // naive Fibonacci with about N forks

	PingPongInt // N round trips between two tasks
	PingPongString
	PingPong256
	Ring   // a token makes N hops around Tasks tasks
	Sieve  // a chain of prime filters that passes about N messages
	Actors // Tasks clients make N requests of Consumers actors, whose mailboxes hold Cap

	StreamInt // N elements from one task to another through a channel of Cap
	StreamString
	StreamPointer
	StreamInterface
	Stream16
	Stream256
	Fan      // N numbers from Tasks producers to Consumers through one channel of Cap
	Pipeline // N numbers through Tasks stages, which each add one
	Select   // N numbers from Tasks producers (2, 4 or 8), each with its own channel of Cap

	Yield    // Tasks tasks yield N times
	Sleepers // N tasks sleep once
	Timeouts // Actors, with a context and its timeout around each request
	Mutex    // Tasks tasks take one lock N times
	TCPEcho  // N round trips of 64 bytes over Tasks connections
	HTTP     // N requests over Tasks connections
	FileRead // Tasks tasks read N cached pages

	BlockSleep // N tasks all block in a native call
	BlockMutex
	BlockChan
	BlockNet

	Unstarted // bytes for each of N tasks that have not run
	Parked    // bytes for each of N tasks that wait on a channel
	Burst     // memory still held after N parked tasks have finished

	TwoStages   // N items through two stages of Steps each
	ReadyWait   // N times, wake a task and then compute for Steps
	SpawnWait   // N times, start a task and then compute for Steps
	BesideLoops // N sleeps of 1 ms beside Tasks loops that make no calls
	BesidePairs // a plain goroutine's N sleeps of 1 ms beside Tasks ping-pong pairs
	BesideNet   // a plain goroutine's N round trips on a socket, beside Tasks ping-pong pairs
	Trickle     // N messages, with a sleep of 1 ms before each
	Idle        // Tasks tasks wait for N ms

	UrgentSleeper // N sleeps of 1 ms at a high priority, beside Tasks tasks that pause every Steps
	Weights       // the work that two classes of weights 4 and 1 do in N ms, with 2 and Tasks tasks
	Batches       // StreamInt, in batches of Tasks
	Unbounded     // StreamInt without a capacity
	WithContext   // StreamInt, with a context that could end each call
	ForkJoin      // a balanced tree of N forks, whose leaves do nothing
	ParallelFor   // Waves in one wave, by a parallel loop
	Group         // Spawn, by a group of functions that could fail
	SelectSlice   // Select, over any number of channels
	OnRuntime     // Spawn, on a pool that is then shut down
)

// Want returns the result that w must produce, worked out without concurrency.
func (w Workload) Want(p Params) uint64 {
	n := uint64(p.N)
	series := n * (n - 1) / 2 // 0 + 1 + ... + N-1
	switch w {
	case Spawn, Skynet, Ring, Fan, Select, Sleepers, Mutex, Trickle, Group, SelectSlice, OnRuntime:
		return series
	case Actors, Timeouts, TCPEcho, HTTP:
		return series + n
	case Pipeline:
		return series + n*uint64(p.Tasks)
	case Waves, ParallelFor:
		return burnSum(n, series, p.Steps)
	case TwoStages:
		return burnSum(n, series, 2*p.Steps)
	case Fib:
		_, value := work.Fibonacci(p.N)
		return value
	case Sieve:
		return work.PrimeSum(work.SieveLimit(p.N))
	case BesideLoops, BesidePairs, BesideNet, Idle:
		return uint64(p.Tasks)
	}
	// The rest count the operations that had the right outcome.
	return n
}

// burnSum adds up work.Burn over n seeds whose sum is given. Burn is affine in
// its seed, so the check need not repeat the work.
func burnSum(n, seeds uint64, steps int) uint64 {
	offset := work.Burn(0, steps)
	return (work.Burn(1, steps)-offset)*seeds + offset*n
}
