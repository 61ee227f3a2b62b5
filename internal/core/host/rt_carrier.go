//go:build batonruntime

package host

import (
	"internal/abi"
	"internal/runtime/sys"
	"unsafe"
)

// A carrier is one of the runtime's system goroutines. While it runs a Task it
// takes on that Task's identity, and its stack holds only the Task's frames.

// A Task is a G that has not started: all that a traceback shows of one.
type Task struct {
	Fn         *funcval
	PC         uintptr // of the go statement; in a Group, how many members it is to count as done
	ID, Parent uint64
	Labels     unsafe.Pointer
	Group      unsafe.Pointer // the sync.WaitGroup whose Go method made it, if any
}

// GroupStart is what a Task in a Group runs: a function in sync.WaitGroup.Go that
// calls the Task's own. It is set before the first such Task is made.
var GroupStart struct {
	Fn *funcval
	PC uintptr
}

// Start returns the function that t starts with, and the position that spawned it.
func (t *Task) Start() (fn *funcval, pc uintptr) {
	if t.Group != nil {
		return GroupStart.Fn, GroupStart.PC
	}
	return t.Fn, t.PC
}

// Init makes t run fn, spawned at pc by gp, the caller, which is pinned.
func (t *Task) Init(fn *funcval, gp *g, pc uintptr, group unsafe.Pointer) {
	pp := gp.m.p.ptr()
	if pp.goidcache == pp.goidcacheend {
		pp.goidcacheend = sched.goidgen.Add(idBatch) + 1
		pp.goidcache = pp.goidcacheend - idBatch
	}
	t.Fn, t.PC, t.ID, t.Parent, t.Labels, t.Group = fn, pc, pp.goidcache, gp.goid, gp.labels, group
	pp.goidcache++
	pp.goroutinesCreated++
	pp.batonTasks++
}

// A thread takes this many goroutine ids at a time, from a counter that all share.
const idBatch = 128

// Tasks returns the number of Tasks that have been made and have not ended. It is
// exact only while the world is stopped: each P counts without a lock.
func Tasks() (n int) {
	lock(&allpLock)
	for _, pp := range allp[:cap(allp)] { // Ps that were dropped stay in the array
		if pp != nil {
			n += pp.batonTasks
		}
	}
	unlock(&allpLock)
	return n
}

// Start makes c a new carrier, running beside the caller.
func Start(c *Context, prog *Program) {
	Seat(c, prog)
	Wake(c)
}

// Seat makes c a new carrier that starts when it is first resumed.
func Seat(c *Context, prog *Program) {
	c.program = prog
	Bind(c, NewSystemGoroutine(carrier))
}

func carrier() {
	c := Current()
	c.program.Carry(c)
}

// The race detector needs a parent for each goroutine. This one stands in where
// a thread has none.
var raceParent struct {
	lock    Lock
	context uintptr
}

// NewSystemGoroutine returns a stopped goroutine that will run f.
func NewSystemGoroutine(f func()) (gp *g) {
	fn := *(**funcval)(unsafe.Pointer(&f))
	systemstack(func() {
		g0, pc := getg(), abi.FuncPCABIInternal(NewSystemGoroutine)+sys.PCQuantum
		if raceenabled && raceParent.context == 0 { // at boot
			raceParent.context = racegostart(pc)
		}
		orphan := raceenabled && g0.m.curg == nil && g0.racectx == 0
		if orphan {
			raceParent.lock.Lock()
			g0.racectx = raceParent.context
		}
		gp = newproc1(fn, g0, pc, true, waitReasonZero)
		g0.m.p.ptr().goroutinesCreated-- // a metric, which is to count the program's
		if orphan {
			g0.racectx = 0
			raceParent.lock.Unlock()
		}
	})
	return gp
}

// Dismiss resumes the seated carrier c, so that it can exit.
func Dismiss(c *Context) { Wake(c) }

// Run runs c.Task on c, the caller, which was pinned when it was given the Task.
// It does not return: the Task ends as any goroutine does, in a hook.
func Run(c *Context) {
	if trace := traceAcquire(); trace.ok() { // the Task is older than the trace
		trace.GoEnd()
		c.g.goid = c.Task.ID
		c.g.trace.reset()
		fn, _ := c.Task.Start()
		trace.GoCreate(c.g, fn.fn, false)
		trace.GoStart()
		traceRelease(trace)
	}
	mcall(restart)
}

// Unload is never reached.
func (*Context) Unload() {}

func restart(gp *g) {
	t := &gp.baton.context.Task
	fn, pc := t.Start()
	gp.goid, gp.parentGoid, gp.gopc, gp.startpc, gp.labels = t.ID, t.Parent, pc, fn.fn, t.Labels
	gp.baton.lent = true
	if goroutineProfile.active { // it was counted as a Task, or made since
		gp.goroutineProfiled.Store(goroutineProfileSatisfied)
	}
	gp.sched.sp, gp.sched.pc = gp.stktopsp, abi.FuncPCABI0(goexit)+sys.PCQuantum
	gp.sched.bp, gp.sched.lr = 0, 0
	gostartcall(&gp.sched, *(*unsafe.Pointer)(unsafe.Pointer(fn)), unsafe.Pointer(fn))
	if t.Labels = nil; t.Group == nil {
		t.Fn = nil
	}
	if gp.m.locks--; gp.preempt {
		gp.stackguard0 = stackPreempt
	}
	gogo(&gp.sched)
}

// A carrier whose stack has grown past this is not kept.
const largestStack = 64 << 10

// EndTask is called by gp as it ends. If it ran a Task it becomes a carrier
// again, and EndTask reports whether it is fit to run another.
func EndTask(gp *g) (reusable bool) {
	if !gp.baton.lent {
		return false
	}
	gp.baton.lent = false
	gp.m.p.ptr().batonTasks--
	gp.startpc, gp.labels, gp.paniconfault = abi.FuncPCABIInternal(carrier), nil, false
	exited := gp._panic != nil // by Goexit, whose frames are still on the stack
	return !exited && !Peculiar(gp) && gp.lockedm == 0 && gp.stack.hi-gp.stack.lo <= largestStack
}

// Peculiar reports whether gp, the caller, has state that only the host knows how
// to pass on to a new goroutine, or to clear from a dead one.
func Peculiar(gp *g) bool {
	return Deterministic || raceenabled || msanenabled || asanenabled || Tracing() || debug.tracebackancestors > 0 ||
		gp.bubble != nil || gp.fipsOnlyBypass || gp.ditWanted || gp.secret > 0
}

// Forget clears baton's part of gp, which is about to exit.
func Forget(gp *g) { gp.baton = Goroutine{} }
