//go:build batonruntime

package hooks

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/sema"
)

func semaphore(addr *uint32) *host.Word { return (*host.Word)(unsafe.Pointer(addr)) }

// Semacquire stands in for semacquire1 under packages sync and internal/poll.
func Semacquire(addr *uint32, front bool, profile semaProfileFlags, skip int, why waitReason) {
	if !Booted() {
		semacquire1(addr, front, profile, skip, why)
		return
	}
	if sema.TryAcquire(semaphore(addr)) {
		return
	}
	how := sema.Wait{Why: host.SyncReason(why), Front: front}
	if recorder.On() {
		how.Op, how.Offset = lockOf(why)
	}
	var sampled int64 // the host does the same for the Gs that it runs
	if profile&semaMutexProfile != 0 {
		if mutexprofilerate > 0 {
			how.Note = cputicks()
		}
		if (casgstatusAlwaysTrack || cheaprandn(gTrackingPeriod) == 0) && sched.Current().Scheduled() {
			sampled = nanotime()
		}
	}
	start := beginWait(false)
	sema.Acquire(semaphore(addr), how)
	if cycles := endWait(start); cycles > 0 {
		blockevent(cycles, 3+skip)
	}
	if sampled != 0 {
		host.AddMutexWait((nanotime() - sampled) * gTrackingPeriod)
	}
}

// lockOf returns what a wait is for, and how far into that its semaphore lies.
func lockOf(why waitReason) (op event.Op, offset uintptr) {
	switch why {
	case waitReasonSyncMutexLock:
		return event.Lock, 4
	case waitReasonSyncRWMutexLock:
		return event.Lock, 8
	case waitReasonSyncRWMutexRLock:
		return event.RLock, 12
	case waitReasonSyncWaitGroupWait, waitReasonSynctestWaitGroupWait:
		return event.GroupWait, 8
	}
	return event.Lock, 0
}

// Semrelease stands in for semrelease1. With handoff, the waiter runs at once: a
// starving Mutex has been passed to it.
func Semrelease(addr *uint32, handoff bool, skip int) {
	if !Booted() {
		semrelease1(addr, handoff, skip)
		return
	}
	waiter, since := sema.Release(semaphore(addr))
	if waiter == nil {
		return
	}
	if since != 0 {
		mutexevent(cputicks()-since, 3+skip)
	}
	waiter.Ready(sched.Other)
	if self := sched.Current(); handoff && self.Running() && getg().m.locks == 0 && !host.Deterministic {
		self.Yield()
	}
}

// SemreleasePlain stands in for semrelease.
func SemreleasePlain(addr *uint32) { Semrelease(addr, false, 0) }

// Crowded reports whether a G that spins for a Mutex would keep others waiting.
func Crowded() bool {
	self := sched.Current()
	return self.Running() && self.Crowded()
}

func condOf(l *notifyList) *sema.Cond { return (*sema.Cond)(unsafe.Pointer(l)) }

// CondWait serves the wait of a sync.Cond, which has drawn ticket.
func CondWait(l *notifyList, ticket uint32) {
	start := beginWait(false)
	condOf(l).Wait(ticket)
	if cycles := endWait(start); cycles > 0 {
		blockevent(cycles, 3)
	}
}

// CondSignal serves Signal.
func CondSignal(l *notifyList) { wakeFromCond(condOf(l).Signal()) }

// CondBroadcast serves Broadcast.
func CondBroadcast(l *notifyList) { wakeFromCond(condOf(l).Broadcast()) }

func wakeFromCond(woken sched.List) {
	for waiter := woken.Pop(); waiter != nil; waiter = woken.Pop() {
		if b := waiter.Context().Bubble(); b != nil && b != getg().bubble {
			fatal("semaphore wake of synctest goroutine from outside bubble")
		}
		waiter.Ready(sched.Other)
	}
}
