//go:build batonruntime && batonsearch

package search

import (
	"internal/strconv"
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/strategy"
)

// report is the text so far. Package explore parses it.
var report []byte

func put(s string) {
	for i := range len(s) {
		c := s[i]
		if c == '\t' || c == '\n' {
			c = ' '
		}
		report = host.Append(report, c)
	}
}

func line(key string) {
	if len(report) > 0 {
		report = host.Append(report, '\n')
	}
	put(key)
}

func word(s string) {
	report = host.Append(report, '\t')
	put(s)
}

func numbers(ns ...int64) {
	for _, n := range ns {
		word(strconv.FormatInt(n, 10))
	}
}

func flag(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func reportRun(outcome string) {
	line("run")
	word(outcome)
	word(run.cause)
	numbers(int64(run.seed), int64(run.steps), int64(schedule.Decisions), int64(run.draws), int64(schedule.Preemptions), int64(run.hash), flag(run.returned), flag(run.spun), flag(run.cutOff))
	if outcome == "ok" && run.living > 0 && plan.search {
		reportLeaks()
	}
	if plan.trace || outcome != "ok" || plan.kind == strategy.KindExhaustive {
		for _, d := range schedule.Deviations {
			line("deviation")
			numbers(int64(d.At.Key), int64(d.At.Turn), int64(d.Answer))
		}
	}
	if plan.trace {
		reportTrace()
	}
}

// leaked reports whether a is a G of this run that has outlived it, and whether that
// is sure: a drain that was cut short may have kept it from ending.
func (a *actor) leaked() (leaked, sure bool) {
	if a.run != run.number || a == run.root || within(funcname(findfunc(a.g.Context().Goroutine().startpc)), "os/signal", false) {
		return false, false
	}
	busy := a.lastRan > (run.drainSteps+run.drainEnd)/2 && run.realWait <= longestRealDrain
	return true, !run.unsettled || busy || host.Now()-run.drainStart > shortestDrain
}

// birthplace is the go statement that made a or, failing that, its function.
func (a *actor) birthplace() (file string, line int) {
	if a.born != nowhere {
		return a.born.file, a.born.lineNumber
	}
	pc := a.g.Context().Goroutine().startpc
	file, n := funcline(findfunc(pc), pc)
	return file, int(n)
}

// reportLeaks leaves out a G that would add nothing to the line before.
func reportLeaks() {
	last, lastSure := nowhere, false
	for a := alive; a != nil; a = a.next {
		if leaked, sure := a.leaked(); leaked && (a.born != last || last == nowhere || sure && !lastSure) {
			file, n := a.birthplace()
			line("leak")
			word(file)
			numbers(int64(n), flag(sure))
			last, lastSure = a.born, sure
		}
	}
}

func reportStack(key string, pcs []uintptr) {
	if len(pcs) == 0 {
		return
	}
	for frames, more := CallersFrames(pcs), true; more; {
		var f Frame
		if f, more = frames.Next(); !within(f.Function, "runtime", false) {
			line(key)
			word(f.Function)
			word(f.File)
			numbers(int64(f.Line))
		}
	}
}

const mostReportedGs = 1000

func reportTrace() {
	line("marks")
	for _, hash := range marks {
		numbers(int64(hash))
	}
	for step := 1; step <= run.steps; step++ {
		if step == tracedSteps {
			step = max(step, run.steps-tracedSteps+1)
		}
		t := trailSlot(step)
		line("step")
		numbers(int64(t.step), int64(t.actor), int64(t.op), int64(t.object), flag(t.preempts), flag(t.blocks), flag(t.exits), t.jump, int64(t.goid))
		reportStack("frame", t.stack)
	}
	for _, h := range holds {
		line("hold")
		numbers(int64(h.actor), int64(h.op), int64(h.object))
		reportStack("frame", h.stack)
	}
	oldest, n := alive, 0
	for oldest.next != nil {
		oldest = oldest.next
	}
	for a := oldest; a != nil && n < mostReportedGs; a, n = a.prev, n+1 {
		reportActor(a)
	}
}

func reportActor(a *actor) {
	gp := a.g.Context().Goroutine()
	stack, state := a.stack, "running"
	if readgstatus(gp)&^_Gscan == _Gwaiting {
		stack, state = make([]uintptr, tracedFrames), gp.waitreason.String()
		stack = stack[:gcallers(gp, 0, stack)]
	}
	leaked, _ := a.leaked()
	file, n := a.birthplace()
	line("g")
	word(state)
	word(file)
	numbers(int64(n), int64(a.label()), int64(a.op), int64(a.object), flag(leaked))
	reportStack("frame", stack)
	reportStack("born", a.birth)
	if c := madeSlot(a.object); c.object == a.object && a.op.OnChannel() {
		reportStack("made", c.stack)
	}
}

// reportEnd writes the report. If more, an exhaustive search has schedules left.
func reportEnd(more bool) {
	if plan.kind == strategy.KindExhaustive {
		line("path")
		numbers(flag(more), flag(plan.exhaustive.Pruned))
		for _, answer := range plan.exhaustive.Path {
			numbers(int64(answer))
		}
	}
	BatonReport()
}

// BatonReportTest lists a test of pkg.
func BatonReportTest(pkg, name string) {
	line("test")
	word(pkg)
	word(name)
}

// BatonReport writes the report.
func BatonReport() {
	if plan.report == "" {
		return
	}
	line("end")
	if !host.WriteAndClose(create(unsafe.StringData(plan.report+"\x00"), 0o600), report) {
		refuse("cannot write the report " + plan.report)
	}
}
