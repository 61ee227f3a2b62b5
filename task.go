package baton

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Task is a G with a result.
type Task[T any] struct {
	f      func() T
	ending ending
	result T
}

// An ending is how a G that somebody joins has ended.
type ending struct {
	done    WaitGroup
	failure *failure // set if its function did not return
}

// A failure is a panic, or a call of runtime.Goexit if value is nil.
type failure struct {
	value  any
	stack  []byte
	joined atomic.Bool
}

// A taskJob is a Task as the scheduler sees it.
type taskJob[T any] Task[T]

// Spawn runs f as a new G, and returns a Task to wait for its result with.
//
// If f panics, so does Join. If the Task is dropped without a Join, the panic ends
// the program when the garbage collector finds the Task.
func Spawn[T any](f func() T) *Task[T] {
	if f == nil {
		panic("baton: Spawn of a nil function")
	}
	t := &Task[T]{f: f}
	presetOne(&t.ending.done)
	start((*taskJob[T])(t), nil)
	return t
}

// Run implements host.Job.
func (t *taskJob[T]) Run(func()) {
	defer func() {
		if t.f != nil {
			t.f, t.ending.failure = nil, fail(t, recover())
		}
		t.ending.done.Done()
	}()
	t.result = t.f()
	t.f = nil
}

// fail returns the failure of owner's G, which is panicking with value or exiting.
func fail[T any](owner *T, value any) *failure {
	f := &failure{value: value}
	if value != nil {
		f.stack = debug.Stack()
		runtime.AddCleanup(owner, (*failure).report, f)
	}
	return f
}

// forgive drops the G's panic, as its joiner has one of its own.
func (e *ending) forgive() {
	if e.failure != nil {
		e.failure.joined.Store(true)
	}
}

// resurface ends the caller as the G ended, unless it returned.
func (e *ending) resurface() {
	if f := e.failure; f != nil {
		e.forgive()
		runtime.KeepAlive(e)
		if f.value == nil {
			runtime.Goexit()
		}
		panic(f.value)
	}
}

func (f *failure) report() {
	if !f.joined.Load() {
		host.Crash(f.value, f.stack)
	}
}

// Join waits for the Task to end, and returns its result. If the Task panicked,
// Join panics with the same value; if it called [runtime.Goexit], Join does too.
// Any number of goroutines may call Join, any number of times.
//
// A Task that has not yet started may run on the caller's stack.
func (t *Task[T]) Join() T {
	job := (*taskJob[T])(t)
	if self := sched.Current(); self.Scheduled() && self.Unspawn(job) {
		job.Run(nil)
		self.Context().ShedThread()
	} else {
		t.ending.done.Wait()
	}
	t.ending.resurface()
	return t.result
}
