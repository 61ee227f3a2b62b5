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
	f       func() T
	done    WaitGroup
	failure *failure // set if f did not return
	result  T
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
	presetOne(&t.done)
	start((*taskJob[T])(t), nil)
	return t
}

// Run implements host.Job.
func (t *taskJob[T]) Run(func()) {
	defer func() {
		if t.f != nil {
			t.fail(recover())
		}
		t.done.Done()
	}()
	t.result = t.f()
	t.f = nil
}

func (t *taskJob[T]) fail(value any) {
	t.f, t.failure = nil, &failure{value: value}
	if value != nil {
		t.failure.stack = debug.Stack()
		runtime.AddCleanup(t, (*failure).report, t.failure)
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
		t.done.Wait()
	}
	if f := t.failure; f != nil {
		f.joined.Store(true)
		runtime.KeepAlive(t)
		if f.value == nil {
			runtime.Goexit()
		}
		panic(f.value)
	}
	return t.result
}
