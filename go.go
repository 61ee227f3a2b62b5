package baton

import (
	"runtime"
	"sync"
	"time"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// scheduler returns the process's Scheduler, or nil where the caller's Gs are plain goroutines.
func scheduler() *sched.Scheduler {
	if host.InBubble() {
		return nil
	}
	return processScheduler()
}

var processScheduler = sync.OnceValue(func() *sched.Scheduler {
	if !host.Calibrate() {
		return nil
	}
	return sched.NewFollowing()
})

// start has job run f as a new G.
func start(job host.Job, f func()) { startFrom(sched.Current(), job, f) }

// startFrom is start for a caller that knows its G, which may be nil.
func startFrom(self *sched.G, job host.Job, f func()) {
	if self.Scheduled() && self.Scheduler().Owner == nil {
		self.Scheduler().Spawn(self, host.NewTask(job, f))
		sched.GiveWay()
	} else if rt := runtimeOf(self); rt != nil {
		rt.start(self, job, f)
	} else {
		startOn(scheduler(), nil, job, f)
	}
}

// startOn is start on s, which is nil where Gs are plain goroutines.
func startOn(s *sched.Scheduler, self *sched.G, job host.Job, f func()) {
	if s != nil {
		s.Spawn(self, host.NewTask(job, f))
	} else {
		go job.Run(f)
	}
}

// keepPanicking takes the result of recover. After it, a deferred call may count its G as done:
// that is right after a return or a Goexit, but nobody must go on while a panic ends the program.
func keepPanicking(v any) {
	if v != nil {
		panic(v)
	}
}

type call struct{}

func (call) Run(f func()) { f() }

// Go runs f as a new G, as the go statement would. A panic that f does not recover
// ends the program.
func Go(f func()) {
	if f == nil {
		panic("baton: Go of a nil function")
	}
	start(call{}, f)
}

// Yield lets other Gs run before the caller goes on.
func Yield() {
	if self := sched.Current(); self.Scheduled() {
		self.Yield()
	} else {
		runtime.Gosched()
	}
}

// Sleep pauses the caller for at least d.
func Sleep(d time.Duration) {
	if self := sched.Current(); self.Scheduled() && d > 0 {
		self.Sleep(int64(d))
	} else {
		time.Sleep(d)
	}
}

// Checkpoint lets other Gs run if they outrank the caller, or it has kept them waiting for too long.
// Otherwise it returns in a few nanoseconds. Call it in long computations.
func Checkpoint() {
	if self := sched.Current(); self.Scheduled() {
		self.Checkpoint()
	} else {
		checkpointOnCommand()
	}
}

// Block calls f, which may wait on something that baton cannot see, and lets other
// Gs run in the caller's place meanwhile.
func Block(f func()) {
	if f == nil {
		panic("baton: Block of a nil function")
	}
	if self := sched.Current(); self.Scheduled() {
		self.Call(f)
	} else {
		f()
	}
}
