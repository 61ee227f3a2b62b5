//go:build batonruntime

package host

import (
	"internal/abi"
	"unsafe"
)

// Frames stores up to n of the caller's return addresses from pcs on, and returns how many.
//
//go:nosplit
func Frames(pcs *uintptr, n int) int {
	gp := getg()
	if gp != gp.m.curg {
		return 0
	}
	return walkFrames(unsafe.Add(nil, getfp()), gp.stack.hi, pcs, n)
}

// FramesAt returns the calls that a return address stands for, innermost first.
func FramesAt(pc uintptr) (frames []Frame) {
	if f := findfunc(pc); f.valid() {
		for u, frame := newInlineUnwinder(f, pc-1); frame.valid(); frame = u.next(frame) {
			file, line := u.fileLine(frame)
			frames = Append(frames, Frame{u.srcFunc(frame).name(), file, line})
		}
	}
	return frames
}

func runtimeFile() string { return FramesAt(abi.FuncPCABIInternal(gopark) + 1)[0].File }

// Thread returns a number for the caller's thread.
func Thread() uint32 { return uint32(getg().m.id) }

// Number returns the name of c's G in a recording.
func (c *Context) Number() uint32 {
	if c.Task.Fn != nil { // it has been loaded, and has not begun
		return c.Task.Number()
	}
	return uint32(c.g.goid)
}

// Number returns the name of t's G in a recording.
func (t *Task) Number() uint32 { return uint32(t.ID) }

// Christen makes sure that the new t has a Number.
func (*Task) Christen() {}

// KnownNumber is Number, which any thread may call.
func (c *Context) KnownNumber() uint32 { return c.Number() }
