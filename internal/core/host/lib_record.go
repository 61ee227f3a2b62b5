//go:build !batonruntime

package host

import (
	"os"
	"reflect"
	"runtime"
	"unsafe"
)

// A File is where a recording goes.
type File = *os.File

// Write writes n bytes from p, and reports whether it could.
func Write(f File, p unsafe.Pointer, n int) bool {
	_, err := f.Write(unsafe.Slice((*byte)(p), n))
	return err == nil
}

// Frames stores up to n of the caller's return addresses from pcs on, and returns how many.
//
//go:nosplit
func Frames(pcs *uintptr, n int) int {
	const topWord = 1 // holds the end of its stack; cgo relies on this offset
	top := getg()[topWord]
	return walkFrames(getfp(), top, pcs, n)
}

// FramesAt returns the calls that a return address stands for, innermost first.
func FramesAt(pc uintptr) (frames []Frame) {
	// A second address makes the runtime look for calls that were inlined at the first.
	for calls, more := runtime.CallersFrames([]uintptr{pc, 0}), true; more; {
		var f runtime.Frame
		f, more = calls.Next()
		frames = append(frames, Frame{f.Function, f.File, f.Line})
	}
	return frames
}

func runtimeFile() string { return FramesAt(reflect.ValueOf(runtime.GC).Pointer() + 1)[0].File }

// Thread returns a number for the caller's thread.
func Thread() uint32 { return uint32(getg()[threadWord] >> 6) }

var numbers Word

// A christened Job stands in for that of a Task which is spawned during a recording.
type christened struct {
	Job
	number uint32
}

// Christen makes sure that the new t has a Number.
func (t *Task) Christen() { t.Job = &christened{t.Job, numbers.Add(1)} }

// Number returns the name of t's G in a recording: zero if it is older than that.
func (t *Task) Number() uint32 {
	if job, ok := t.Job.(*christened); ok {
		return job.number
	}
	return 0
}

// Number returns the name of c's G in a recording.
func (c *Context) Number() uint32 {
	if c.number == 0 {
		if c.number = c.Task.Number(); c.number == 0 {
			c.number = numbers.Add(1)
		}
	}
	return c.number
}

// KnownNumber is Number for a thread that c does not wait for. It is zero until Number is called.
func (c *Context) KnownNumber() uint32 { return c.number }
