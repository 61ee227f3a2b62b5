package toolchain

import (
	"fmt"
	"slices"

	"github.com/baton/baton/internal/core/event"
)

// table lists every edit to Go's source. One table serves all supported releases.
var table = slices.Concat(stateHooks, goroutineHooks, blockingHooks, channelHooks, syncHooks, timeHooks, netpollHooks, inspectionHooks, lockRecordHooks)

const (
	chanGo    = "runtime/chan.go"
	netpollGo = "runtime/netpoll.go"
	procGo    = "runtime/proc.go"
	semaGo    = "runtime/sema.go"
	timeGo    = "runtime/time.go"

	selectgo = "func selectgo(cas0 *scase, order0 *uint16, pc0 *uintptr, nsends, nrecvs int, block bool) (int, bool)"
)

var stateHooks = []Hook{
	{File: "runtime/runtime2.go", Struct: "g", Field: "baton host.Goroutine"},
	{File: "runtime/runtime2.go", Struct: "m", Field: "batonIdling bool"},
	{File: "runtime/runtime2.go", Struct: "p", Field: "batonTasks int"},
	{File: procGo, Func: "func main()", Call: "gcenable", With: "hooks.Boot"},
	{File: procGo, Func: "func startTheWorldGC(w worldStop)", Call: "semrelease", With: "hooks.EndResize"},
	{File: procGo, Func: "func runExitHooks(code int)", Leave: "hooks.Conclude()"},
	{File: "runtime/panic.go", Func: "func preprintpanics(p *_panic)", Enter: "hooks.Conclude()"},
	{File: "runtime/panic.go", Func: "func startpanic_m() bool", Enter: "recorder.Flush()"},
}

var goroutineHooks = []Hook{
	{File: procGo, Func: "func newproc(fn *funcval)", Enter: "if hooks.Claims() && fn != nil { hooks.Go(fn, sys.GetCallerPC()); return }"},
	{File: procGo, Func: "func goexit1()", Enter: "hooks.Exit()"},
	{File: procGo, Func: "func Gosched()", Enter: "if hooks.Yield() { return }"},
	{File: "runtime/coro.go", Func: "func coroswitch_m(gp *g)", Enter: "hooks.SwitchCoroutine(gp)"},
}

var blockingHooks = []Hook{
	{File: procGo, Func: "func park_m(gp *g)", Enter: "hooks.Block(gp)"},
	{File: procGo, Func: "func gopark(unlockf func(*g, unsafe.Pointer) bool, lock unsafe.Pointer, reason waitReason, traceReason traceBlockReason, traceskip int)", Leave: "hooks.Unblocked()"},
	{File: "runtime/lock_futex.go", Func: "func notetsleepg(n *note, ns int64) bool", Enter: "hooks.Block(getg())"},
	{File: "runtime/lock_sema.go", Func: "func notetsleepg(n *note, ns int64) bool", Enter: "hooks.Block(getg())"},
	{File: procGo, Func: "func exitsyscall()", Leave: "hooks.Unblocked()"},
	{File: procGo, Func: "func gopreempt_m(gp *g)", Enter: "hooks.Preempted(gp)"},
	{File: "runtime/mgc.go", Func: "func gcStart(trigger gcTrigger)", Enter: "hooks.BeginCollecting()", Leave: "hooks.EndCollecting()"},
	{File: "runtime/mgc.go", Func: "func gcMarkDone()", Enter: "hooks.BeginCollecting()", Leave: "hooks.EndCollecting()"},
	{File: procGo, Func: "func handoffp(pp *p)", Enter: "if host.IdleQuietly(pp) { return }"},
	{File: procGo, Func: "func sysmon()", Call: "usleep", With: "hooks.SysmonPause"},
	{File: procGo, Func: "func sysmon()", Call: "retake", With: "hooks.SysmonRound"},
	{File: procGo, Func: "func sysmon()", Call: "timeSleepUntil", With: "hooks.SysmonWakeTime"},
}

// The first rows of each operation are short cuts: every call between a program
// and a switch costs a mispredicted return.
var channelHooks = []Hook{
	{File: chanGo, Func: "func makechan(t *chantype, size int) *hchan", Enter: "if hooks.Claims() { if c := hooks.MakeChan(t.Elem, size); c != nil { return c } }"},

	{File: chanGo, Func: "func chansend1(c *hchan, elem unsafe.Pointer)", Enter: "if ch := hooks.Plain(c); ch != nil { ch.Send(elem, true); return }"},
	{File: chanGo, Func: "func selectnbsend(c *hchan, elem unsafe.Pointer) (selected bool)", Enter: "if ch := hooks.Plain(c); ch != nil { return ch.Send(elem, false) == channel.Done }"},
	{File: chanGo, Func: "func chansend(c *hchan, ep unsafe.Pointer, block bool, callerpc uintptr) bool", Enter: "if hooks.Serves(c) { return hooks.Send(c, ep, block, callerpc) }"},

	{File: chanGo, Func: "func chanrecv1(c *hchan, elem unsafe.Pointer)", Enter: "if ch := hooks.Plain(c); ch != nil { ch.Recv(elem, true); return }"},
	{File: chanGo, Func: "func chanrecv2(c *hchan, elem unsafe.Pointer) (received bool)", Enter: "if ch := hooks.Plain(c); ch != nil { return ch.Recv(elem, true) == channel.Done }"},
	{File: chanGo, Func: "func selectnbrecv(elem unsafe.Pointer, c *hchan) (selected, received bool)", Enter: "if ch := hooks.Plain(c); ch != nil { return hooks.Received(ch.Recv(elem, false)) }"},
	{File: chanGo, Func: "func chanrecv(c *hchan, ep unsafe.Pointer, block bool) (selected, received bool)", Enter: "if hooks.Serves(c) { return hooks.Recv(c, ep, block) }"},

	{File: chanGo, Func: "func closechan(c *hchan)", Enter: "if c != nil && hooks.Serves(c) { hooks.Close(c, sys.GetCallerPC()); return }"},
	{File: chanGo, Func: "func chanlen(c *hchan) int", Enter: "if hooks.Serves(c) { return hooks.Len(c) }"},
	{File: chanGo, Func: "func chancap(c *hchan) int", Enter: "if hooks.Serves(c) { return hooks.Cap(c) }"},

	{File: "runtime/select.go", Func: "func block()", Enter: "if hooks.Booted() { channel.BlockForever(host.SelectingNothing) }"},
	{
		File: "runtime/select.go", Func: selectgo,
		Enter: "if hooks.ServesSelect(cas0, nsends+nrecvs) { return hooks.Select(cas0, pc0, nsends, nrecvs, block) }",
	},
}

// The collector uses semacquire1 itself, so only its callers are hooked.
var syncHooks = []Hook{
	{File: semaGo, Func: "func sync_runtime_Semacquire(addr *uint32)", Call: "semacquire1", With: "hooks.Semacquire"},
	{File: semaGo, Func: "func poll_runtime_Semacquire(addr *uint32)", Call: "semacquire1", With: "hooks.Semacquire"},
	{File: semaGo, Func: "func internal_sync_runtime_SemacquireMutex(addr *uint32, lifo bool, skipframes int)", Call: "semacquire1", With: "hooks.Semacquire"},
	{File: semaGo, Func: "func sync_runtime_SemacquireRWMutexR(addr *uint32, lifo bool, skipframes int)", Call: "semacquire1", With: "hooks.Semacquire"},
	{File: semaGo, Func: "func sync_runtime_SemacquireRWMutex(addr *uint32, lifo bool, skipframes int)", Call: "semacquire1", With: "hooks.Semacquire"},
	{File: semaGo, Func: "func sync_runtime_SemacquireWaitGroup(addr *uint32, synctestDurable bool)", Call: "semacquire1", With: "hooks.Semacquire"},
	{File: semaGo, Func: "func sync_runtime_Semrelease(addr *uint32, handoff bool, skipframes int)", Call: "semrelease1", With: "hooks.Semrelease"},
	{File: semaGo, Func: "func internal_sync_runtime_Semrelease(addr *uint32, handoff bool, skipframes int)", Call: "semrelease1", With: "hooks.Semrelease"},
	{File: semaGo, Func: "func poll_runtime_Semrelease(addr *uint32)", Call: "semrelease", With: "hooks.SemreleasePlain"},
	{File: semaGo, Func: "func notifyListWait(l *notifyList, t uint32)", Enter: "if hooks.Booted() { hooks.CondWait(l, t); return }"},
	{File: semaGo, Func: "func notifyListNotifyOne(l *notifyList)", Enter: "if hooks.Booted() { hooks.CondSignal(l); return }"},
	{File: semaGo, Func: "func notifyListNotifyAll(l *notifyList)", Enter: "if hooks.Booted() { hooks.CondBroadcast(l); return }"},
	{
		File: "sync/waitgroup.go", Import: "runtime", Func: "func (wg *WaitGroup) Go(f func())",
		Enter: "if f != nil && runtime.BatonServesGroup() { wg.Add(1); runtime.BatonGroupGo(unsafe.Pointer(wg), f, func() { " +
			"group, f, members := runtime.BatonGroupBegin(); " +
			"defer func() { if f != nil { if v := recover(); v != nil { panic(v) } }; if !runtime.BatonGroupPass(group, members) { (*WaitGroup)(group).Add(-members) } }(); " +
			"f(); f = nil }); return }",
	},
	{File: procGo, Func: "func internal_sync_runtime_canSpin(i int) bool", Enter: "if hooks.Crowded() { return false }"},
}

var timeHooks = []Hook{
	{File: timeGo, Func: "func timeSleep(ns int64)", Enter: "if hooks.Sleep(ns) { return }"},
	{
		File: timeGo, Func: "func newTimer(when, period int64, f func(arg any, seq uintptr, delay int64), arg any, c *hchan) *timeTimer",
		Enter: "if hooks.ServesNewTimer() { return hooks.NewTimer(when, period, f, arg, c) }; c = hooks.BubbleClock(c)",
	},
	{File: timeGo, Func: "func stopTimer(t *timeTimer) bool", Enter: "if hooks.ServesTimer(t) { return hooks.StopTimer(t) }"},
	{File: timeGo, Func: "func resetTimer(t *timeTimer, when, period int64) bool", Enter: "if hooks.ServesTimer(t) { return hooks.ResetTimer(t, when, period) }"},
	{File: chanGo, Func: "func timerchandrain(c *hchan) bool", Enter: "if hooks.Serves(c) { return hooks.DrainBubbleTimer(c) }"},
}

var netpollHooks = []Hook{
	{File: netpollGo, Func: "func poll_runtime_pollServerInit()", Leave: "hooks.StartPoller()"},
	{File: netpollGo, Func: "func poll_runtime_isPollServerDescriptor(fd uintptr) bool", Enter: "if hooks.IsPollerFD(fd) { return true }"},
	{File: netpollGo, Func: "func poll_runtime_pollOpen(fd uintptr) (*pollDesc, int)", Enter: "if hooks.Polls() { pd, errno := hooks.PollOpen(fd); return (*pollDesc)(pd), errno }"},
	{File: netpollGo, Func: "func poll_runtime_pollClose(pd *pollDesc)", Enter: "if hooks.Polls() { hooks.Desc(unsafe.Pointer(pd)).Close(); return }"},
	{File: netpollGo, Func: "func poll_runtime_pollUnblock(pd *pollDesc)", Enter: "if hooks.Polls() { hooks.Desc(unsafe.Pointer(pd)).Shut(); return }"},
	{File: netpollGo, Func: "func poll_runtime_pollReset(pd *pollDesc, mode int) int", Enter: "if hooks.Polls() { return int(hooks.Side(unsafe.Pointer(pd), mode).Reset()) }"},
	{File: netpollGo, Func: "func poll_runtime_pollWait(pd *pollDesc, mode int) int", Enter: "if hooks.Polls() { return int(hooks.Side(unsafe.Pointer(pd), mode).Wait()) }"},
	{File: netpollGo, Func: "func poll_runtime_pollSetDeadline(pd *pollDesc, d int64, mode int)", Enter: "if hooks.Polls() { hooks.SetDeadline(unsafe.Pointer(pd), d, mode); return }"},
}

var inspectionHooks = []Hook{
	{File: procGo, Func: "func gcount(includeSys bool) int32", Call: "atomic.Loaduintptr", With: "hooks.Census(includeSys).Load"},
	{File: "runtime/runtime2.go", Func: "func (w waitReason) String() string", Enter: `if w == host.WaitsForP && hooks.Booted() { return "runnable" }`},
	{File: "runtime/metrics.go", Func: "func (a *schedStatsAggregate) compute()", Leave: "hooks.CountRunnable(a)"},
	{File: "runtime/traceback.go", Func: "func tracebackothers(me *g)", Leave: "hooks.PrintTasks()"},
	{
		File: "runtime/mprof.go", Func: "func goroutineProfileWithLabelsConcurrent(p []profilerecord.StackRecord, labels []unsafe.Pointer) (n int, ok bool)",
		Call: "startTheWorld", With: "hooks.ProfileTasks",
	},
	{File: "runtime/mgc.go", Func: "func (gp *g) isMaybeRunnable() bool", Enter: "if hooks.WaitsInCore(gp) { return hooks.MayWake(gp) }"},
}

var lockRecordHooks = []Hook{
	{File: "sync/mutex.go", Import: "runtime", Func: "func (m *Mutex) Lock()", Leave: recordLock(event.Lock, "m")},
	{File: "sync/mutex.go", Func: "func (m *Mutex) Unlock()", Enter: recordLock(event.Unlock, "m")},
	{File: "sync/rwmutex.go", Import: "runtime", Func: "func (rw *RWMutex) RLock()", Leave: recordLock(event.RLock, "rw")},
	{File: "sync/rwmutex.go", Func: "func (rw *RWMutex) RUnlock()", Enter: recordLock(event.RUnlock, "rw")},
}

func recordLock(op event.Op, lock string) string {
	return fmt.Sprintf("if runtime.BatonRecordsLocks { runtime.BatonRecordLock(%d, runtime.BatonAddress(%s)) }", op, lock)
}
