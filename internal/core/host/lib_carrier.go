//go:build !batonruntime

package host

import "unsafe"

// A Job runs the function of a G, and does what is to follow it.
type Job interface{ Run(f func()) }

// A Task is a G that has not started.
type Task struct {
	Job    Job
	f      func()
	labels unsafe.Pointer // the spawner's profiler labels
}

// NewTask returns a Task that has job run f, spawned by the caller.
func NewTask(job Job, f func()) Task { return Task{job, f, getLabels()} }

// Labels returns the caller's profiler labels, which what it starts inherits.
func Labels() unsafe.Pointer { return getLabels() }

// SetLabels sets the caller's profiler labels to a result of Labels.
func SetLabels(labels unsafe.Pointer) { setLabels(labels) }

// Is reports whether t's Job is the pointer job.
func (t *Task) Is(job Job) bool { return words(&t.Job) == words(&job) }

// Start makes c a new carrier, running beside the caller.
func Start(c *Context, prog *Program) {
	prog.Goroutines.Add(1)
	go func() {
		Adopt(c)
		defer c.end(prog, nil)
		prog.Carry(c)
	}()
}

// Seat makes c a new carrier that starts at the first Switch to it.
func Seat(c *Context, prog *Program) {
	prog.Goroutines.Add(1)
	home := new(seat)
	home.fill(func(yield func(struct{}) bool) {
		home.begin(yield)
		Adopt(c)
		c.Arrive(prog.Settle)
		defer c.end(prog, home)
		prog.Carry(c)
	})
	c.seat = home
}

// Run runs c.Task on c, the caller, which was pinned when it was given the Task.
func Run(c *Context) {
	c.Task.Job.Run(c.Become(c.Task))
	c.ShedThread()
}

// Unload is called after Run.
func (c *Context) Unload() { c.Task, c.number = Task{}, 0 }

// Become gives c, the caller, the profiler labels of t, and returns t's function.
func (*Context) Become(t Task) func() {
	if t.labels != getLabels() {
		setLabels(t.labels)
	}
	return t.f
}

// end is deferred by every carrier; home is the seat that it was born in.
func (c *Context) end(prog *Program, home *seat) {
	if c.Task.Job != nil {
		if home != nil {
			// iter.Pull would hand a panic to whoever sits in home.
			if v := recover(); v != nil {
				Crash(Caught(v))
			}
			c.ShedThread()
		}
		prog.Abort(c)
		c.Unload()
	}
	setCurrent(nil)
	c.g = nil          // the runtime will reuse it
	if c.seat != nil { // a stand-in has taken it: see Dismiss
		semrelease(&c.seat.vacated, false, 0)
		c.seat = nil
	}
	if home != nil {
		semacquire(&home.vacated)
	}
	prog.Goroutines.Add(-1)
}

// Dismiss resumes the seated carrier c, so that it can exit.
//
// Seats change hands, and when a goroutine born in one exits, the runtime
// resumes that seat's occupant of the day, and passes a Goexit on to it. So a
// carrier delays its exit until its birth seat holds a stand-in: a goroutine,
// started here, that has nothing to do but exit.
func Dismiss(c *Context) {
	go c.seat.swap()
}

// A launcher is a Job that can start a plain goroutine with fewer frames than Run needs.
// Those can decide whether a stack must double: a read from a socket only just fits.
type launcher interface{ Launch(f func()) }

// Launch runs t as a plain goroutine.
func Launch(t Task) {
	defer setLabels(getLabels())
	setLabels(t.labels) // for the goroutine to inherit
	if job, ok := t.Job.(launcher); ok {
		job.Launch(t.f)
	} else {
		go t.Job.Run(t.f)
	}
}
