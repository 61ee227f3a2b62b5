package toolchain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baton/baton/internal/core/event"
)

// searchTable lists the edits of deterministic mode. They apply before those of table.
var searchTable = slices.Concat(stepHooks, syncStepHooks(), clockHooks, randomHooks, realityHooks, testingHooks)

var stepHooks = []Hook{
	{File: procGo, Func: "func newproc(fn *funcval)", Enter: "search.BeforeGo(); defer search.AfterGo()"},
	{File: procGo, Func: "func goexit1()", Enter: "search.Exit()"},
	{File: procGo, Func: "func Gosched()", Enter: "if search.Yield() { return }"},
	{File: chanGo, Func: "func chansend(c *hchan, ep unsafe.Pointer, block bool, callerpc uintptr) bool", Enter: "defer hooks.BeforeChan(event.Send, c, block).After()"},
	{File: chanGo, Func: "func chanrecv(c *hchan, ep unsafe.Pointer, block bool) (selected, received bool)", Enter: "defer hooks.BeforeChan(event.Recv, c, block).After()"},
	{File: chanGo, Func: "func closechan(c *hchan)", Enter: "defer hooks.BeforeChan(event.Close, c, true).After()"},
	{File: chanGo, Func: "func chanlen(c *hchan) int", Enter: "hooks.BeforeChan(event.Len, c, true)"},
	{File: chanGo, Func: "func makechan(t *chantype, size int) *hchan", Enter: "if hooks.Booted() && !getg().baton.KeepNative { if c := hooks.MakeChan(t.Elem, size); c != nil { return search.Made(c) } }"},
	{File: "runtime/select.go", Func: selectgo, Enter: "defer hooks.BeforeSelect(cas0, nsends+nrecvs, block).After()"},
	{File: semaGo, Func: "func sync_runtime_Semrelease(addr *uint32, handoff bool, skipframes int)", Leave: "search.After()"},
	{File: semaGo, Func: "func internal_sync_runtime_Semrelease(addr *uint32, handoff bool, skipframes int)", Leave: "search.After()"},
	{File: semaGo, Func: "func notifyListNotifyOne(l *notifyList)", Enter: "defer search.After()"},
	{File: semaGo, Func: "func notifyListNotifyAll(l *notifyList)", Enter: "defer search.After()"},
	{File: netpollGo, Func: "func poll_runtime_pollReset(pd *pollDesc, mode int) int", Enter: "search.BeforeIO(unsafe.Pointer(pd))"},

	// Other packages compile without intrinsics, and may inline this.
	{File: "crypto/internal/constanttime/constant_time.go", Func: "func boolToUint8(b bool) uint8", Enter: "if b { return 1 }; if !b { return 0 }"},
}

func syncStepHooks() (hooks []Hook) {
	imported := map[string]bool{"waitgroup": true, "pool": true, "mutex": true, "rwmutex": true} // by themselves, or by table
	add := func(file, method string, op event.Op, more Hook) {
		receiver := strings.Fields(method)[0][1:]
		h := Hook{File: "sync/" + file + ".go", Func: "func " + method, Call: more.Call}
		fill := strings.NewReplacer("OBJECT", "runtime.BatonAddress("+receiver+")", "LOCK", fmt.Sprint(uint8(event.Lock)), "READ", fmt.Sprint(uint8(event.RLock)))
		h.Enter, h.Leave, h.With = fill.Replace(fmt.Sprintf("runtime.BatonStep(%d, OBJECT); %s", op, more.Enter)), fill.Replace(more.Leave), fill.Replace(more.With)
		if !imported[file] {
			h.Import, imported[file] = "runtime", true
		}
		hooks = append(hooks, h)
	}
	// An RWMutex's writers take the Mutex with which it begins.
	add("mutex", "(m *Mutex) Lock()", event.Lock, Hook{Leave: "runtime.BatonHolds(LOCK, OBJECT, true)"})
	add("mutex", "(m *Mutex) TryLock() bool", event.TryLock, Hook{Call: "m.mu.TryLock", With: "func() bool { return runtime.BatonHolds(LOCK, OBJECT, m.mu.TryLock()) }"})
	add("mutex", "(m *Mutex) Unlock()", event.Unlock, Hook{Enter: "runtime.BatonReleases(LOCK, OBJECT)"})
	add("rwmutex", "(rw *RWMutex) Unlock()", event.Unlock, Hook{})
	add("rwmutex", "(rw *RWMutex) RLock()", event.RLock, Hook{Leave: "runtime.BatonHolds(READ, OBJECT, true)"})
	add("rwmutex", "(rw *RWMutex) TryRLock() bool", event.TryLock, Hook{})
	add("rwmutex", "(rw *RWMutex) RUnlock()", event.RUnlock, Hook{Enter: "runtime.BatonReleases(READ, OBJECT)"})
	add("waitgroup", "(wg *WaitGroup) Add(delta int)", event.GroupAdd, Hook{})
	add("waitgroup", "(wg *WaitGroup) Wait()", event.GroupWait, Hook{})
	add("cond", "(c *Cond) Wait()", event.CondWait, Hook{})
	add("cond", "(c *Cond) Signal()", event.CondSignal, Hook{})
	add("cond", "(c *Cond) Broadcast()", event.CondSignal, Hook{})
	add("once", "(o *Once) Do(f func())", event.Once, Hook{})
	add("pool", "(p *Pool) Get() any", event.Pool, Hook{Enter: "if true { return p.batonGet() }"})
	add("pool", "(p *Pool) Put(x any)", event.Pool, Hook{Enter: "if true { p.batonPut(x); return }"})
	add("map", "(m *Map) Load(key any) (value any, ok bool)", event.MapLoad, Hook{})
	add("map", "(m *Map) Range(f func(key, value any) bool)", event.MapLoad, Hook{})
	for _, method := range []string{
		"Store(key, value any)", "Clear()", "Delete(key any)",
		"LoadOrStore(key, value any) (actual any, loaded bool)", "LoadAndDelete(key any) (value any, loaded bool)",
		"Swap(key, value any) (previous any, loaded bool)", "CompareAndSwap(key, old, new any) (swapped bool)",
		"CompareAndDelete(key, old any) (deleted bool)",
	} {
		add("map", "(m *Map) "+method, event.MapStore, Hook{})
	}
	return append(hooks, Hook{File: "sync/pool.go", Struct: "Pool", Field: "baton *batonStock"})
}

var clockHooks = []Hook{
	{File: timeGo, Func: "func time_runtimeNow() (sec int64, nsec int32, mono int64)", Enter: "if search.Virtual() { return search.Wall() }"},
	{File: timeGo, Func: "func time_runtimeNano() int64", Enter: "if search.Virtual() { return search.Monotonic() }"},
	{File: semaGo, Func: "func internal_sync_nanotime() int64", Call: "nanotime", With: "host.Now"},
	{File: timeGo, Func: "func timeSleep(ns int64)", Enter: "search.Step(event.Sleep, 0)"},
	{File: timeGo, Func: "func stopTimer(t *timeTimer) bool", Enter: "search.Step(event.SetTimer, uintptr(unsafe.Pointer(t)))"},
	{File: timeGo, Func: "func resetTimer(t *timeTimer, when, period int64) bool", Enter: "search.Step(event.SetTimer, uintptr(unsafe.Pointer(t)))"},
}

var randomHooks = []Hook{
	{File: "runtime/rand.go", Func: "func bootstrapRand() uint64", Enter: "if !search.Serves() { return search.BootstrapRand() }"},
	{File: "runtime/rand.go", Import: "internal/runtime/sys", Func: "func rand() uint64", Enter: "if search.Rand != nil { if value, served := search.Rand(sys.GetCallerPC()); served { return value } }"},
	{File: "runtime/rand.go", Func: "func maps_rand() uint64", Enter: "if search.MapRand != nil { return search.MapRand(sys.GetCallerPC()) }"},
	{File: "runtime/map.go", Func: "func mapIterStart(t *abi.MapType, m *maps.Map, it *maps.Iter)", Enter: "search.Ranging(t, m)"},
	{File: timeGo, Func: "func (t *timer) maybeAdd()", Call: "cheaprand", With: "search.TimerRand"},
	{File: "runtime/debug.go", Func: "func GOMAXPROCS(n int) int", Enter: "if search.Serves() { return search.Procs(n) }"},
	{File: "runtime/debug.go", Func: "func SetDefaultGOMAXPROCS()", Enter: "if search.Serves() { search.Procs(search.CPUs()); return }"},
	{File: "runtime/debug.go", Func: "func NumCPU() int", Enter: "if search.Serves() { return search.CPUs() }"},
}

var realityHooks = []Hook{
	{File: "runtime/mgc.go", Func: "func GC()", Leave: "search.Collected()"},
	{File: procGo, Func: "func ready(gp *g, traceskip int, next bool)", Enter: "if search.Ready(gp) { return }"},
	{File: procGo, Func: "func exitsyscall()", Leave: "search.SystemCall()"},
	{File: procGo, Func: "func syscall_runtime_AfterFork()", Leave: "search.Forked()"},
	{File: procGo, Func: "func gopreempt_m(gp *g)", Enter: "search.Preempted(gp)"},
	{File: procGo, Func: "func runExitHooks(code int)", Enter: "search.Exiting(code, false)"},
	{File: "runtime/panic.go", Func: "func preprintpanics(p *_panic)", Enter: "search.Exiting(2, true)"},
	{File: "runtime/panic.go", Func: "func fatal(s string)", Enter: "if search.Fatal != nil { search.Fatal() }"},
}

var testingHooks = []Hook{
	{File: "testing/testing.go", Func: "func (m *M) Run() (code int)", Enter: "m.batonNarrow()", Call: "runTests", With: "batonRunTests"},
	{File: "testing/allocs.go", Func: "func AllocsPerRun(runs int, f func()) (avg float64)", Enter: "runtime.BatonMute(1); defer runtime.BatonMute(-1)"},
}
