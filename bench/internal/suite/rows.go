package suite

import (
	"runtime"
	"slices"
)

// Rows returns every row, in the order of the report.
func Rows() []Row {
	return slices.Concat(taskRows(), handoffRows(), bufferedRows(), waitingRows(),
		systemRows(), memoryRows(), fairnessRows(), controlRows())
}

// both lists stock Go, both ways into baton, and peers.
func both(peers ...Side) []Side { return append([]Side{Stock, Command, Library}, peers...) }

func libraryOnly(peers ...Side) []Side { return append([]Side{Stock, Library}, peers...) }

func commandOnly() []Side { return []Side{Stock, Command} }

// timed returns a row that compares wall time.
func timed(name string, w Workload, p Params, sides []Side, ratio float64) Row {
	return Row{Name: name, Workload: w, Params: p, Sides: sides, Target: Target{Ratio: ratio}}
}

func (r Row) against(rival Side, ratio float64) Row {
	r.Target.Rival, r.Target.RivalRatio = rival, ratio
	return r
}

// figure returns a row of one size that compares something other than wall time.
func figure(name string, w Workload, p Params, sides []Side, m Metric, t Target) Row {
	return Row{Name: name, Workload: w, Params: p, Sides: sides, Metric: m, Target: t, Fixed: true}
}

func (r Row) by(m Metric) Row {
	r.Metric = m
	return r
}

func (r Row) fixed() Row {
	r.Fixed = true
	return r
}

func (r Row) at(procs int) Row {
	r.Procs = procs
	return r
}

func taskRows() []Row {
	pools := []Side{Ants, Pond, Gopool, Errgroup}
	// Threads ignore GOMAXPROCS, so their rivals get every core too.
	cores := runtime.NumCPU()
	return []Row{
		timed("spawn/inside", Spawn, Params{N: 100_000}, both(pools...), 4).against(Pond, 1.5),
		timed("spawn/outside", Spawn, Params{N: 100_000, Outside: true}, libraryOnly(Pond), 4).against(Pond, 1.5),
		timed("tree/skynet", Skynet, Params{N: 100_000}, both(), 5),
		timed("tree/mergesort", MergeSort, Params{N: 50_000}, both(), 5),
		timed("tree/fib", Fib, Params{N: 70_000}, libraryOnly(Errgroup), 10),
		timed("threads/startup", Waves, Params{N: 10_000, Tasks: 100}, both(Threads), 0).at(cores).fixed(),
		timed("threads/compute", Waves, Params{N: 400, Tasks: 100, Steps: 200_000}, both(Threads), 0).at(cores).fixed(),
	}
}

func handoffRows() []Row {
	return []Row{
		timed("pingpong/int", PingPongInt, Params{N: 100_000}, both(), 2),
		timed("pingpong/string", PingPongString, Params{N: 100_000}, both(), 2),
		timed("pingpong/struct256", PingPong256, Params{N: 100_000}, both(), 2),
		timed("ring", Ring, Params{N: 200_000, Tasks: 503}, both(), 2),
		timed("sieve", Sieve, Params{N: 300_000}, both(), 2),
		timed("actors", Actors, Params{N: 100_000, Tasks: 64, Consumers: 8, Cap: 16}, both(), 2),
	}
}

func bufferedRows() []Row {
	stream := func(name string, w Workload, n, capacity int) Row {
		return timed("buffered/1to1/"+name, w, Params{N: n, Cap: capacity}, both(), 2)
	}
	queue := func(name string, w Workload, p Params) Row {
		return timed(name, w, p, both(Xsync), 2).against(Xsync, 1)
	}
	return []Row{
		queue("buffered/1to1/int", StreamInt, Params{N: 700_000, Cap: 128}),
		stream("cap1", StreamInt, 250_000, 1),
		stream("cap16", StreamInt, 500_000, 16),
		queue("buffered/1to1/cap1024", StreamInt, Params{N: 700_000, Cap: 1024}),
		stream("string", StreamString, 700_000, 128),
		stream("pointer", StreamPointer, 700_000, 128),
		stream("interface", StreamInterface, 700_000, 128),
		stream("struct16", Stream16, 700_000, 128),
		stream("struct256", Stream256, 450_000, 128),
		queue("buffered/4to4", Fan, Params{N: 500_000, Tasks: 4, Consumers: 4, Cap: 128}),
		queue("buffered/64to1", Fan, Params{N: 500_000, Tasks: 64, Consumers: 1, Cap: 128}),
		queue("pipeline", Pipeline, Params{N: 200_000, Tasks: 5, Cap: 128}),
	}
}

func waitingRows() []Row {
	return []Row{
		timed("select/2", Select, Params{N: 350_000, Tasks: 2, Cap: 64}, both(), 2),
		timed("select/4", Select, Params{N: 200_000, Tasks: 4, Cap: 64}, both(), 2),
		timed("select/8", Select, Params{N: 120_000, Tasks: 8, Cap: 64}, both(), 2),
		timed("select/4/unbuffered", Select, Params{N: 100_000, Tasks: 4}, both(), 2),
		timed("yield", Yield, Params{N: 300_000, Tasks: 16}, both(), 2),
		timed("sleepers", Sleepers, Params{N: 10_000}, both(), 1),
		timed("timeouts", Timeouts, Params{N: 40_000, Tasks: 64, Consumers: 8, Cap: 16}, both(), 1),
		timed("mutex", Mutex, Params{N: 1_000_000, Tasks: 16, Steps: 10}, both(), 1),
	}
}

func systemRows() []Row {
	echo, web := Params{N: 5_000, Tasks: 64}, Params{N: 2_000, Tasks: 64}
	blocked := func(name string, w Workload) Row {
		return timed("native/"+name, w, Params{N: 40_000}, libraryOnly(), 0.7).fixed()
	}
	return []Row{
		timed("net/echo", TCPEcho, echo, commandOnly(), 1),
		timed("net/echo/p99", TCPEcho, echo, commandOnly(), 1).by(P99),
		timed("net/http", HTTP, web, commandOnly(), 1),
		timed("net/http/p99", HTTP, web, commandOnly(), 1).by(P99),
		timed("net/http/256/p99", HTTP, Params{N: 4_000, Tasks: 256}, commandOnly(), 1).by(P99),
		timed("coarse", Waves, Params{N: 64, Tasks: 64, Steps: 750_000}, both(), 0.95),
		timed("fileread", FileRead, Params{N: 80_000, Tasks: 16}, both(), 0.95),
		blocked("sleep", BlockSleep),
		blocked("mutex", BlockMutex),
		blocked("chan", BlockChan),
		blocked("net", BlockNet),
	}
}

func memoryRows() []Row {
	allocs := func(name string, w Workload, p Params) Row {
		// The allowance is for the runtime's own occasional allocations.
		return figure("allocs/"+name, w, p, both(), Allocs, Target{AtMost: 0.001})
	}
	return []Row{
		// With a second P, or past one time slice, the tasks would start.
		figure("memory/unstarted", Unstarted, Params{N: 2_000}, both(), Bytes, Target{AtMost: 128}).at(1),
		figure("memory/parked", Parked, Params{N: 20_000}, both(), Bytes, Target{Ratio: 1 / 1.15}),
		timed("memory/burst", Burst, Params{N: 100_000}, both(), 1).by(MiB).at(TargetProcs),
		allocs("unbuffered", PingPongInt, Params{N: 20_000}),
		allocs("buffered", Stream256, Params{N: 20_000, Cap: 16}),
		allocs("select", Select, Params{N: 20_000, Tasks: 4}),
	}
}

func fairnessRows() []Row {
	longRun := Params{N: 20, Steps: 3_000_000}
	return []Row{
		figure("fair/two-stages/1ms", TwoStages, Params{N: 40, Steps: 1_000_000}, both(), Speedup, Target{AtLeast: 1.5}).at(2),
		// Waking a thread takes much of so short a step, so stock Go sets the bar.
		figure("fair/two-stages/50us", TwoStages, Params{N: 500, Steps: 50_000}, both(), Speedup, Target{Ratio: 0.95}).at(2),
		figure("fair/ready-wait", ReadyWait, longRun, both(), P90, Target{AtMost: 1000}).at(2),
		figure("fair/spawn-wait", SpawnWait, longRun, both(), P90, Target{AtMost: 1000}).at(2),
		figure("fair/beside-loops", BesideLoops, Params{N: 9, Tasks: 1000}, commandOnly(), Median, Target{Ratio: 1}).at(2),
		figure("fair/beside-gs", BesidePairs, Params{N: 50, Tasks: 16, Outside: true}, libraryOnly(), P90, Target{AtMost: 2000}),
		figure("fair/net-beside-gs", BesideNet, Params{N: 50, Tasks: 1, Outside: true}, libraryOnly(), P90, Target{AtMost: 2000}).at(2),
		figure("fair/trickle", Trickle, Params{N: 80}, both(), CPUTime, Target{Ratio: 1}),
		figure("fair/idle", Idle, Params{N: 200, Tasks: 100}, both(), CPUShare, Target{AtMost: 1}),
	}
}

// Stock Go's side of these does the nearest thing that it can.
func controlRows() []Row {
	alone := []Side{Library}
	return []Row{
		figure("class/sleeper", UrgentSleeper, Params{N: 400, Tasks: 1000, Steps: 10_000}, alone, P99, Target{AtMost: 500}).at(2),
		figure("class/weights", Weights, Params{N: 400, Tasks: 100, Steps: 10_000}, alone, Share, Target{AtLeast: 3.6, AtMost: 4.4}).at(2),
		timed("batches", Batches, Params{N: 700_000, Tasks: 64, Cap: 128}, libraryOnly(), 10),
		timed("unbounded", Unbounded, Params{N: 700_000, Cap: 128}, libraryOnly(), 0),
		timed("contexts", WithContext, Params{N: 300_000, Cap: 128}, libraryOnly(), 0),
		figure("fork", ForkJoin, Params{N: 1_000_000}, alone, NsPerOp, Target{AtMost: 25}),
		timed("for", ParallelFor, Params{N: 100_000, Tasks: 100_000, Steps: 100}, libraryOnly(), 0),
		timed("group", Group, Params{N: 100_000}, libraryOnly(Errgroup), 0).against(Errgroup, 4),
		timed("select/64", SelectSlice, Params{N: 20_000, Tasks: 64, Cap: 16}, libraryOnly(), 5),
		timed("runtime", OnRuntime, Params{N: 100_000, Outside: true}, libraryOnly(Ants, Pond), 0),
	}
}
