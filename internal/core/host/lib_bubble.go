//go:build !batonruntime

package host

import (
	"slices"
	"sync"
	"time"
	"unsafe"
)

// In a testing/synctest bubble, the host must see each goroutine and each wait.

// bubbleWord is the index in a goroutine of its bubble, which lies five words after its labels.
var bubbleWord = func() int {
	if !hasGetg {
		return 0
	}
	own, probe := getLabels(), unsafe.Pointer(new([8]uintptr)) // as a set of labels, it is empty
	setLabels(probe)
	defer setLabels(own)
	return slices.Index(getg()[:], uintptr(probe)) + 5
}()

// InBubble reports whether the caller is in a bubble.
func InBubble() bool {
	if hasGetg && getg()[uint(bubbleWord)%gWords] == 0 {
		return false
	}
	now := time.Now()
	return now == now.Round(0) //nolint:staticcheck // only in a bubble is there no monotonic reading to strip
}

// GroupWait is the Reason of a wait for a WaitGroup. A bubble's clock runs on meanwhile, as
// it does for every Reason but Semaphore.
const GroupWait = coreReasons

// A durableWait is a wait that a bubble counts as idle.
type durableWait struct {
	cond   sync.Cond
	c      *Context
	settle func(*Context)
}

func (*durableWait) Lock() {}

// Unlock is called by the Cond once a Signal cannot be missed.
//
//go:norace
func (w *durableWait) Unlock() { w.settle(w.c) }

//go:norace
func suspendDurably(c *Context, settle func(*Context)) {
	w := &durableWait{c: c, settle: settle}
	w.cond.L, c.durable = w, &w.cond
	w.cond.Wait()
	c.durable = nil
}
