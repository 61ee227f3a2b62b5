//go:build batonruntime

package host

import "unsafe"

// A Helper is a system goroutine that does for the host's monitor thread what
// needs a stack, or memory.
type Helper struct {
	g    *g
	idle Word
}

// Start starts the goroutine, which is to call Rest and work, in turn.
func (h *Helper) Start(loop func()) {
	h.g = NewSystemGoroutine(loop)
	goready(h.g, 0)
}

// Rest stops the Helper, the caller, until Kick.
func (h *Helper) Rest() {
	gopark(helperParked, unsafe.Pointer(h), waitReasonZero, traceBlockSystemGoroutine, 1)
}

func helperParked(_ *g, h unsafe.Pointer) bool {
	(*Helper)(h).idle.Store(1)
	return true
}

// Kick wakes the Helper if it rests. The caller needs no P.
func (h *Helper) Kick() {
	if h.idle.CompareAndSwap(1, 0) {
		var list gList
		list.push(h.g)
		injectglist(&list)
	}
}

// HoldHeap keeps any collection from ending until ReleaseHeap. So a thread that
// the collector does not know of may follow pointers meanwhile.
func HoldHeap() { lock(&sched.lock) }

// ReleaseHeap undoes HoldHeap.
func ReleaseHeap() { unlock(&sched.lock) }
