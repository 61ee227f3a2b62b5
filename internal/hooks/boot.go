//go:build batonruntime

package hooks

import (
	"unsafe"

	"github.com/baton/baton/internal/core/sched"
)

// scheduler is nil until Boot. While it is, every hook leaves the runtime alone.
var scheduler *sched.Scheduler

// Boot stands in for gcenable, which the main goroutine calls after the runtime
// has initialised itself and before any other package has.
func Boot() {
	gcenable()
	if !canBoot {
		return
	}
	s := newScheduler()
	s.Adopt()
	tender.Start(tend)
	chooseNetpoll()
	nameStatsFile()
	atomicstorep(unsafe.Pointer(&scheduler), unsafe.Pointer(s)) // the monitor thread is running
	beginMode()
	startObserving()
}

// Booted reports whether baton runs the program. Only the monitor thread can race with
// Boot, and what it must see whole it reaches through this pointer, or after an atomic.
//
//go:nosplit
func Booted() bool { return scheduler != nil }

// EndResize stands in for the semrelease that lets GOMAXPROCS change again.
func EndResize(sema *uint32) {
	resized := Booted() && scheduler.Procs() != int(gomaxprocs)
	if resized {
		scheduler.SetProcs(int(gomaxprocs))
	}
	semrelease(sema)
	// To be moved later by a preemption would allocate, perhaps within testing.AllocsPerRun.
	if self := sched.Current(); resized && self.Running() {
		self.LeaveRetired()
	}
}

// KeepNative marks the caller's next go statement or make(chan) as the runtime's.
func KeepNative() { getg().baton.KeepNative = true }

// Claims reports whether the caller's go statement or make(chan) is baton's to serve.
//
//go:nosplit
func Claims() bool {
	if own := &getg().baton.KeepNative; *own {
		*own = false
		return false
	}
	return Booted()
}
