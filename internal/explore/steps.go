package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/baton/baton/internal/core/event"
)

const (
	mostRows    = 24
	mostColumns = 5
	quotedRunes = 32
	leastFolded = 3 // rows
)

// decisive returns the steps that matter most: those around preemptions, those in which
// the involved Gs got stuck, and the last ones.
func (e *explainer) decisive(involved []*goroutine) []*step {
	steps := slices.DeleteFunc(slices.Clone(e.trail), func(s *step) bool {
		_, own := e.own(s.stack)
		return s.op != event.Stall && (!own || s.op == event.Wake && e.name(s.g) == "testing")
	})
	const remote = 1 << 30
	distance := map[*step]int{}
	near := func(i, handicap int) {
		for j := max(i-mostRows, 0); j < min(i+mostRows, len(steps)); j++ {
			distance[steps[j]] = min(cmp.Or(distance[steps[j]], remote), max(i-j, j-i)+handicap)
		}
	}
	lastOf := map[int]int{}
	for i, s := range steps {
		if lastOf[s.g] = i; s.preempts || s.op == event.Stall {
			near(i, 1)
		}
	}
	for _, g := range involved[:min(len(involved), mostColumns)] {
		if i, stepped := lastOf[g.number]; stepped {
			near(i, 1)
		}
	}
	near(len(steps)-1, 2+len(involved))
	steps = slices.DeleteFunc(steps, func(s *step) bool { return distance[s] == 0 })
	slices.SortStableFunc(steps, func(a, b *step) int { return distance[a] - distance[b] })
	columns := map[int]bool{}
	steps = slices.DeleteFunc(steps, func(s *step) bool {
		if len(columns) < mostColumns {
			columns[s.g] = true
		}
		return !columns[s.g]
	})
	steps = steps[:min(len(steps), mostRows)]
	slices.SortFunc(steps, func(a, b *step) int { return a.number - b.number })
	return steps
}

// tabulate writes the decisive steps, in a column for each G.
func (e *explainer) tabulate(involved []*goroutine) {
	steps := e.decisive(involved)
	if len(steps) == 0 {
		return
	}
	var columns []int
	for _, s := range steps {
		if !slices.Contains(columns, s.g) {
			columns = append(columns, s.g)
		}
	}
	slices.Sort(columns)
	fmt.Fprintf(&e.Builder, "\nThe decisive steps, of %d, with %s", e.steps, plural(e.preemptions, "preemption"))
	if slices.ContainsFunc(steps, func(s *step) bool { return s.preempts }) {
		e.WriteString(" (marked >)")
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(first string, column int, cell string) {
		_, _ = fmt.Fprintf(table, "%s\t%s%s%s\n", first, strings.Repeat("\t", column), cell, strings.Repeat("\t", len(columns)-column))
	}
	var names []string
	for _, g := range columns {
		names = append(names, e.name(g))
	}
	_, _ = fmt.Fprintf(table, "  step\t%s\t\n", strings.Join(names, "\t"))
	for len(steps) > 0 {
		period, repeats := e.repetition(steps)
		for _, s := range steps[:period] {
			row(fmt.Sprintf("%s%5d", map[bool]string{true: ">", false: " "}[s.preempts], s.number), slices.Index(columns, s.g), e.describeStep(s))
		}
		end := period * (1 + repeats)
		if last := steps[end-1]; repeats > 0 {
			row("     …", slices.Index(columns, last.g), fmt.Sprintf("(%s above, %s, to step %d)", plural(period, "row"), plural(repeats, "more time"), last.number))
		}
		steps = steps[end:]
	}
	_ = table.Flush() // into memory
	e.WriteString(":\n")
	for line := range strings.Lines(text.String()) {
		fmt.Fprintln(&e.Builder, " ", strings.TrimRight(line, " \n"))
	}
}

// repetition returns the fewest of the first steps that come again at once, and how often. If that
// is not worth folding, it is one step and no repeats. A preemption is never a repeat.
func (e *explainer) repetition(steps []*step) (period, repeats int) {
	for p := 1; 3*p <= len(steps); p++ {
		stride, alike := steps[p].number-steps[0].number, 0
		for i, s := range steps[p:] {
			if was := steps[i]; s.preempts || s.g != was.g || s.number-was.number != stride || e.describeStep(s) != e.describeStep(was) {
				break
			}
			alike++
		}
		// One repeat may be of rows that are far apart, with other steps between.
		if n := alike / p; n > 1 && n*p >= leastFolded {
			return p, n
		}
	}
	return 1, 0
}

func (e *explainer) describeStep(s *step) string {
	if s.op == event.Stall {
		return fmt.Sprint("gains ", s.jump.Round(time.Microsecond))
	}
	f, own := e.own(s.stack)
	if !own {
		return s.op.String() + " " + e.place(s.stack)
	}
	what := cmp.Or(e.text(f.position), s.op.String())
	if runes := []rune(what); len(runes) > quotedRunes {
		what = string(runes[:quotedRunes-1]) + "…"
	}
	switch s.op {
	case event.Start:
		what = "starts"
	case event.Wake:
		what = "wakes"
	case event.Proceed, event.Go:
		what = "goes on"
	}
	if s.blocks {
		what += " (blocks)"
	} else if s.exits {
		what += " (ends)"
	}
	return e.sources.name(f.position) + " " + what
}
