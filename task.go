package baton

import "github.com/baton/baton/internal/core/sched"

// A Task is a G with a result.
type Task[T any] struct {
	f      func() T
	ending ending
	result T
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
