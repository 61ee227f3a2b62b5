package conformance

// An edit replaces the one place in a file of the library that has some text.
type edit struct{ file, old, new string }

const (
	hostDir    = "internal/core/host/"
	schedDir   = "internal/core/sched/"
	channelDir = "internal/core/channel/"
)

// rigging is all that differs between the library and the copy that is checked.
var rigging = []edit{
	// Queues are small.
	{"internal/core/runq/ring.go", "const Size = 256", "const Size = 2"},
	{schedDir + "free.go", "freePerP   = 64", "freePerP = 2"},
	{"internal/core/sema/table.go", "const bucketBits = 8", "const bucketBits = 0"},

	// Time is virtual, and spinning short.
	{hostDir + "lib_runtime.go", "//go:linkname Now runtime.nanotime\nfunc Now() int64", "func Now() int64 { return rig.Now() }"},
	{hostDir + "lib_runtime.go", "//go:linkname Pause runtime.procyield\nfunc Pause(n uint32)", "func Pause(uint32) { rig.Pause() }"},
	{hostDir + "lib_runtime.go", "func Breathe() { runtime.Gosched() }", "func Breathe() {}"},
	{hostDir + "lib_bell.go", "if canDoze &&", "if false &&"},
	{hostDir + "lock.go", "const patientTries = 64", "const patientTries = 0"},
	{hostDir + "lib_runtime.go", "if tries%2 == 0 {", "if true {"},
	{hostDir + "lock.go", "for range 32 {", "for range 1 {"},
	{schedDir + "plock.go", "for range 32 {", "for range 1 {"},
	{"mutex.go", "mutexSpins = 4", "mutexSpins = 0"},
	{schedDir + "idle.go", "s.netUnwatched() {\n\t\ts.wake()", "s.netUnwatched() {\nrig.Rewake()\ns.wake()"},
	{schedDir + "sysmon_library.go", "go s.monitor()", "time.AfterFunc(SysmonPeriod, s.monitor)"},

	// Publish is a step, and the search makes every choice.
	{hostDir + "lib_runtime.go", `runtime.GOARCH == "amd64"`, "false"},
	{hostDir + "doc.go", "return int(uint64(rand32()) * uint64(n) >> 32)", "return 0"},

	// What the owner does inside is mostly one step, so an intruder would do no harm.
	{schedDir + "plock.go", "\t\t\treturn true", `if l.entered { panic("two threads are inside a P") }; return true`},

	// These take no step.
	{hostDir + "lib_current.go", "func Current() *Context {", "func Current() *Context { defer rig.Quiet()()"},
	{hostDir + "lib_current.go", "func setCurrent(c *Context) {", "func setCurrent(c *Context) { defer rig.Quiet()()"},
	{hostDir + "lib_search.go", "runtime.BatonStep(uint8(op), max(uintptr(ch), 1))", ""},
	{"internal/core/recorder/recorder.go", "Word host.Int64", "Word rig.Counter"},
	{schedDir + "sched.go", "procs host.Pointer[[]*P]", "procs rig.Value[*[]*P]"},
	{schedDir + "sched.go", "limit host.Word", "limit rig.Value[uint32]"},
	{schedDir + "sched.go", "net   host.Pointer[Network]", "net rig.Value[*Network]"},
	{schedDir + "stats.go", "msStarted host.Int64", "msStarted rig.Counter"},
	{schedDir + "stats.go", "[causes]host.Int64", "[causes]rig.Counter"},
}

// A fault is an edit in which FAULT stands for whether it is switched on.
type fault struct {
	edit
	scenario string // which must catch it
}

var faults = map[string]fault{
	"a spawn wakes nobody": {edit{schedDir + "spawn.go",
		"case p.quiet():", "case FAULT || p.quiet():"}, "SpawnWakesAnIdleP"},
	"a readied G wakes nobody": {edit{schedDir + "park.go",
		"if p.quiet() {", "if FAULT || p.quiet() {"}, "RunnextIsNotStranded"},
	"a resting M skips its recheck": {edit{schedDir + "idle.go",
		"s.wake()\n\t}\n\ts.recheck(nil, host.Forever)", "s.wake()\n}\nif !FAULT { s.recheck(nil, host.Forever) }"}, "SpawnAsTheOnlyMRests"},
	"the recheck skips other Ps": {edit{schedDir + "idle.go",
		"case wakeFor == casual:", "case !FAULT && wakeFor == casual:"}, "SpawnAsAnotherMRests"},
	"a spinner does not pass the watch on": {edit{schedDir + "m.go",
		"g.s.recheck(p, host.Now()+2*SysmonPeriod)", "if !FAULT { g.s.recheck(p, host.Now()+2*SysmonPeriod) }"}, "ASpinnerPassesTheWatchOn"},
	"a ring that comes before the wait is lost": {edit{hostDir + "lib_bell.go",
		"if b.state.CompareAndSwap(bellQuiet, bellSleeping) {", "if FAULT { b.state.Store(bellQuiet) }\nif b.state.CompareAndSwap(bellQuiet, bellSleeping) {"}, "SpawnAsTheSentryLiesDown"},
	"a first timer wakes nobody": {edit{"internal/core/timer/heap.go",
		"if first {\n\t\th.Waker", "if first && !FAULT {\nh.Waker"}, "ATimerIsSetAsTheOnlyMRests"},
	"a visitor ignores the door": {edit{schedDir + "plock.go",
		"if marked.Load() == 0 {", "if FAULT || marked.Load() == 0 {"}, "SysmonRetakesAtAnyMoment"},
	"a G enters a P that sysmon has taken": {edit{schedDir + "plock.go",
		"|| g.p.owner != g {", "|| !FAULT && g.p.owner != g {"}, "SysmonRetakesAtAnyMoment"},
	"a G that is back from a call wakes nobody": {edit{schedDir + "park.go",
		"\t}\n\ts.global.push(g)\n\ts.notify(urgent)", "}\ns.global.push(g)\nif !FAULT { s.notify(urgent) }"}, "BlockHandsThePOn"},
	"Ready does not wait for a committed G": {edit{schedDir + "park.go",
		"host.AwaitChange(&g.wait, waitCommitted)", "if !FAULT { host.AwaitChange(&g.wait, waitCommitted) }"}, "Rendezvous"},
	"an early Ready is forgotten": {edit{schedDir + "park.go",
		"if !GOf(c).wait.CompareAndSwap(waitNone, waitParked) {", "if !GOf(c).wait.CompareAndSwap(waitNone, waitParked) && !FAULT {"}, "OneSlot"},
	"two senders win one select": {edit{channelDir + "chan.go",
		"uint32(w.Key)) {", "uint32(w.Key)) || FAULT {"}, "SelectTakesOneOfTwoSenders"},
	"a select joins without a second look": {edit{channelDir + "selectwait.go",
		"partners.First != nil &&", "!FAULT && partners.First != nil &&"}, "TwoSelectsMeetOnce"},
	"a select leaves without claiming itself": {edit{channelDir + "selectwait.go",
		"|| !self.Waiting.Claim.CompareAndSwap(0, abandoned)", "|| !FAULT && !self.Waiting.Claim.CompareAndSwap(0, abandoned)"}, "SelectTakesOneOfTwoSenders"},
	"default is taken after one look": {edit{channelDir + "select.go",
		"!exact || noneReady", "!exact || FAULT || noneReady"}, "DefaultOnlyIfNoCaseWasReady"},
	"a fast send trusts its guess": {edit{channelDir + "transfer.go",
		"if midway && c.count-1 < c.middle {", "if midway && (FAULT || c.count-1 < c.middle) {"}, "ThreeSlots"},
	"a Cond forgets a ticket that was called": {edit{"internal/core/sema/cond.go",
		"if int32(c.called.Load()-ticket) > 0 {", "if !FAULT && int32(c.called.Load()-ticket) > 0 {"}, "Cond"},
	"a late wake restarts a stopped scheduler": {edit{schedDir + "stop_library.go",
		"== 0; sealed {", "== 0; sealed && !FAULT {"}, "GoRacesShutdown"},
	"Go checks for shutdown, and then counts": {edit{"runtime.go",
		"if rt.state.CompareAndSwap(state, state+2) {", "if FAULT && rt.state.Add(2) > 0 || rt.state.CompareAndSwap(state, state+2) {"}, "GoRacesShutdown"},
}
