//go:build batonruntime && batonsearch

package search

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
)

// When the plan asks for a trace, the worker keeps the first and the last steps, who
// holds which lock, and where each channel was made.

type traced struct {
	goid             uint32
	step, actor      int
	op               event.Op
	object           uintptr
	stack            []uintptr
	preempts, blocks bool
	exits            bool
	jump             int64 // of the clock, after it
}

type hold struct {
	actor  int
	op     event.Op // Lock or RLock
	object uintptr
	stack  []uintptr
}

const (
	tracedSteps  = 2000 // at each end
	tracedFrames = 32
	mostMarks    = 1000 // far more than a token has
)

var (
	trail     *[2 * tracedSteps]traced
	lastTrace = new(traced)
	holds     []hold
	made      *[1 << 10]hold // a cache of channels, by address
	marks     []byte         // a byte of the hash, after each block of steps
)

func startTrace() { trail, made = new([2 * tracedSteps]traced), new([1 << 10]hold) }

func trailSlot(step int) *traced {
	if step >= tracedSteps {
		step = tracedSteps + step%tracedSteps
	}
	return &trail[step]
}

func traceStack() []uintptr {
	pcs := make([]uintptr, tracedFrames)
	return pcs[:callers(1, pcs)]
}

func traceStep(a *actor, preempts bool) {
	if !run.active {
		return
	}
	lastTrace = trailSlot(run.steps)
	*lastTrace = traced{goid: a.g.Number(), step: run.steps, actor: a.label(), op: a.op, object: a.object, stack: a.stack, preempts: preempts}
	if a.op == event.Start {
		lastTrace.stack = a.birth
	}
	if plan.block > 0 && run.steps%plan.block == 0 && len(marks) < mostMarks {
		marks = host.Append(marks, byte(run.hash))
	}
}

// inLibraryChan reports whether the caller is within an operation on a channel of the library.
func inLibraryChan() bool {
	for _, pc := range traceStack() {
		if within(innermost(pc), library+"/internal/core/channel", false) {
			return true
		}
	}
	return false
}

func traceBlock(a *actor) {
	lastTrace.blocks = lastTrace.step == a.lastRan && (a.loud || a.inChan) && !lastTrace.exits
}
func traceExit(a *actor) { lastTrace.exits = lastTrace.step == a.lastRan }
func traceJump(by int64) { lastTrace.jump += by }

// Made is told of each new channel, and returns it.
func Made(c *hchan) *hchan {
	if object := uintptr(unsafe.Pointer(c)); plan.trace && c != nil && current() != nil {
		*madeSlot(object) = hold{object: object, stack: traceStack()}
	}
	return c
}

func madeSlot(object uintptr) *hold { return &made[object/128%uintptr(len(made))] }

// BatonHolds is told whether the caller has got a lock, by op, and returns that.
func BatonHolds(op uint8, lock uintptr, got bool) bool {
	if a := current(); plan.trace && got && a != nil {
		holds = host.Append(holds, hold{a.label(), event.Op(op), lock, traceStack()})
	}
	return got
}

// BatonReleases undoes BatonHolds. One G may release what another got.
func BatonReleases(op uint8, lock uintptr) {
	a, found := current(), -1
	for i := 0; i < len(holds) && a != nil; i++ {
		if h := &holds[i]; h.object == lock && h.op == event.Op(op) && (found < 0 || h.actor == a.label()) {
			found = i
		}
	}
	if last := len(holds) - 1; found >= 0 {
		holds[found], holds = holds[last], holds[:last]
	}
}

// label is a's number, negated if it is older than the run.
func (a *actor) label() int {
	if a.run != run.number && a != run.root && a != &staller {
		return -a.number
	}
	return a.number
}
