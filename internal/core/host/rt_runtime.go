//go:build batonruntime

package host

import (
	"internal/goarch"
	"internal/runtime/atomic"
	"unsafe"
)

// Atomic variables.
type (
	// Word is an atomic uint32.
	Word = atomic.Uint32
	// Int64 is an atomic int64.
	Int64 = atomic.Int64
	// Pointer is an atomic *T. It is no alias: tools that read package runtime may refuse a generic one.
	Pointer[T any] struct{ atomic.Pointer[T] }
)

const totalStoreOrder = goarch.IsAmd64 == 1

// A Type is the runtime's description of a type.
type Type = _type

// A Fault is the panic value of the runtime's own channels.
type Fault = plainError

// A ChanNote is what the hooks keep in a channel.
type ChanNote struct {
	Bubble *synctestBubble // in which it was made
	Clock  unsafe.Pointer  // the timer that feeds it
}

// Sending has nothing to do: the hooks tell the race detector, with the position.
func (*ChanNote) Sending() {}

// Now returns the monotonic time in nanoseconds.
func Now() int64 {
	if Deterministic && virtualNow() != 0 {
		return virtualNow()
	}
	return nanotime()
}

// Pause idles the processor for n short moments, as a spin loop should.
func Pause(n uint32) { procyield(n) }

func rand32() uint32 { return cheaprand() }

// Pin keeps the caller on its thread, and the world from stopping, until Unpin.
//
//go:nosplit
func Pin() { getg().m.locks++ }

// Unpin undoes Pin.
//
//go:nosplit
func Unpin() { releasem(getg().m) }

// No Lock is ever marked as wanted.
const wanted = 0

// A lock's holder is pinned, so only the kernel can have stopped it.
func giveWay(uint32) { osyield() }

// CPUs returns the number of processors that the process may use.
func CPUs() int { return int(numCPUStartup) }

// Race is true under the race detector.
const Race = raceenabled

// Hide has nothing to do: the detector does not see into package runtime.
func Hide() {}

// Show undoes Hide.
func Show() {}

// RaceAcquire makes what preceded RaceRelease(p) happen before what follows.
func RaceAcquire(p unsafe.Pointer) { raceacquire(p) }

// RaceRelease is the other half of RaceAcquire.
func RaceRelease(p unsafe.Pointer) { racerelease(p) }

// Tracing reports whether runtime/trace is recording. That changes only while
// the world is stopped.
func Tracing() bool { return traceEnabled() || traceShuttingDown() }

// Wanted reports whether goroutines wait in the host's queues for this thread. It is a hint.
func Wanted() bool { return !runqempty(getg().m.p.ptr()) || !sched.runq.empty() }

// HasWork reports whether the host has goroutines of its own to run.
func HasWork() bool { return Wanted() || gcBlackenEnabled != 0 }

// Breathe enters the host's scheduler if that has anything to do here. If not, it
// tells the host's monitor so, which would otherwise preempt the thread.
func Breathe() {
	mp := acquirem()
	pp := mp.p.ptr()
	when := pp.timers.wakeTime()
	needed := HasWork() || mp.profilehz != sched.profilehz || when != 0 && when <= nanotime()
	if !needed {
		pp.schedtick++
	}
	releasem(mp)
	if needed {
		mcall(gosched_m)
	}
}

// AddMutexWait adds to the metric /sync/mutex/wait/total:seconds.
func AddMutexWait(d int64) { sched.totalMutexWaitTime.Add(d) }
