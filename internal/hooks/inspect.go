//go:build batonruntime

package hooks

import (
	"internal/abi"
	"internal/runtime/atomic"
	"internal/runtime/sys"
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A G that has started is a goroutine like any other to the host. These hooks add
// the Tasks, which have not.

// A Census corrects the host's count of goroutines. It is true if that includes
// system goroutines, as carriers are even while they run Tasks.
type Census bool

// Load stands in for reading the number of goroutines that the host has made.
func (withSystem Census) Load(made *uintptr) uintptr {
	n := int(atomic.Loaduintptr(made))
	switch {
	case !Booted():
	case bool(withSystem):
		n += scheduler.Unstarted()
	default:
		n += host.Tasks()
	}
	return uintptr(n)
}

// CountRunnable corrects the metrics, to which a G in one of baton's queues is waiting.
func CountRunnable(a *schedStatsAggregate) {
	if Booted() {
		n := min(uint64(scheduler.Runnable()), a.gWaiting)
		a.gRunnable, a.gWaiting = a.gRunnable+n, a.gWaiting-n
		a.gWaiting -= min(uint64(scheduler.IdleCarriers())+1, a.gWaiting) // and the tender
	}
}

// PrintTasks ends a dump of all goroutines.
func PrintTasks() {
	if Booted() {
		scheduler.EachTask(printTask)
	}
}

func printTask(t *host.Task) {
	fn, pc := t.Start()
	if fn == nil { // a crash does not wait for the queues to be still
		return
	}
	f := findfunc(fn.fn)
	file, line := funcline(f, fn.fn)
	print("\ngoroutine ", t.ID, " [runnable]:\n")
	printFuncName(funcname(f))
	print("()\n\t", file, ":", line, "\n")
	if creator := findfunc(pc); creator.valid() {
		printcreatedby1(creator, pc, t.Parent)
	}
}

// ProfileTasks stands in for startTheWorld in the goroutine profile.
func ProfileTasks(stop worldStop) {
	if Booted() && goroutineProfile.active {
		scheduler.EachTask(profileTask)
	}
	startTheWorld(stop)
}

func profileTask(t *host.Task) {
	i := int(goroutineProfile.offset.Add(1)) - 1
	if i >= len(goroutineProfile.records) {
		return
	}
	stack := make([]uintptr, 2)
	fn, _ := t.Start()
	stack[0], stack[1] = fn.fn+1, abi.FuncPCABI0(goexit)+sys.PCQuantum
	goroutineProfile.records[i].Stack = stack
	if goroutineProfile.labels != nil {
		goroutineProfile.labels[i] = t.Labels
	}
}

// WaitsInCore reports whether gp waits on one of baton's channels or semaphores.
func WaitsInCore(gp *g) bool {
	return Booted() && readgstatus(gp) == _Gwaiting && host.ContextOf(gp) != nil && gp.waiting == nil &&
		(gp.waitreason.isChanWait() || gp.waitreason.isSyncWait())
}

// MayWake tells the search for leaked goroutines whether anything that has been
// found alive so far could end such a wait. Only a channel leads to its Waiters.
func MayWake(gp *g) bool {
	w := sched.GOf(host.ContextOf(gp)).Waiting.Newest()
	if w != nil && gp.waitreason.isSyncWait() {
		return !w.Queued() || isMarkedOrNotInHeap(*(*unsafe.Pointer)(unsafe.Pointer(&w.Key)))
	}
	for ; w != nil; w = w.Chain {
		if !w.Queued() || isMarkedOrNotInHeap(unsafe.Pointer(w)) {
			return true
		}
		if w.Key == 0 { // no select
			break
		}
	}
	return false
}
