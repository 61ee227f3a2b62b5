package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/baton/baton/internal/core/strategy"
)

// The modes of a plan.
const (
	listMode    = "list"    // report the selected tests
	testMode    = "test"    // run one of them
	restMode    = "rest"    // run the examples and the fuzz targets' seeds
	programMode = "program" // run main
)

// A plan is what one worker is to do.
type plan struct {
	mode, test string
	token      Token  // of the first run
	count      int    // of runs, at most; the worker stops after one that fails
	stride     uint64 // between their seeds
	within     time.Duration
	search     bool // look for leaks and hangs; nobody outside will connect or signal
	trace      bool // report the steps and the Gs
	wary       bool // make sure of each spinner, which is slow
	bound      int
	path       []uint32 // where an exhaustive search goes on
	breakAt    int
	record     string // a file for a recording of the run
}

func (p plan) text(reportFile string) string {
	var b strings.Builder
	bit := map[bool]int{true: 1}
	t := p.token
	fmt.Fprintf(&b, "mode\t%s\ntest\t%s\nreport\t%s\n", p.mode, p.test, reportFile)
	fmt.Fprintf(&b, "flags\t%d\t%d\t%d\n", bit[p.search], bit[p.trace], bit[p.wary || p.trace])
	fmt.Fprintf(&b, "seeds\t%d\t%d\t%d\t%d\n", t.Kind, t.Seed, p.stride, max(p.count, 1))
	fmt.Fprintf(&b, "limits\t%d\t%d\t%d\t%d\n", t.Length, t.StepLimit, p.bound, max(p.within, 0))
	fmt.Fprintf(&b, "clock\t%d\t%d\nblock\t%d\n", t.Day, t.Stall, t.Block)
	if p.breakAt > 0 {
		fmt.Fprintf(&b, "break\t%d\n", p.breakAt)
	}
	for _, d := range slices.SortedFunc(slices.Values(t.Deviations), func(a, b strategy.Deviation) int {
		return cmp.Compare(a.At.Ordinal(), b.At.Ordinal())
	}) {
		fmt.Fprintf(&b, "deviation\t%d\t%d\t%d\n", d.At.Key, d.At.Turn, d.Answer)
	}
	for _, answer := range p.path {
		fmt.Fprintf(&b, "path\t%d\n", answer)
	}
	return b.String()
}

// DebugPlan returns a plan that replays t, and traps into a debugger before the given
// step unless that is zero.
func DebugPlan(t Token, step int) string {
	p := plan{mode: testMode, token: t, search: true, wary: true, breakAt: step}
	if t.Test == 0 {
		p.mode = programMode
	}
	return p.text("")
}
