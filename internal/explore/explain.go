package explore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/record"
)

// An explainer puts a traced run into words.
type explainer struct {
	*run
	*sources
	strings.Builder
}

func newExplainer(r *run) *explainer { return &explainer{run: r, sources: newSources()} }

var headlines = map[outcome]string{
	failed:     "it failed",
	panicked:   "it panicked",
	raced:      "the race detector found a data race",
	deadlocked: "deadlock: every goroutine is blocked",
	hung:       "deadlock: only tickers still run",
	livelocked: "livelock: goroutines keep running and never finish",
	exited:     "the process exited",
	crashed:    "the process crashed",
	leaked:     "a goroutine leaks",
	timedOut:   "it ran out of the real time that -timeout allows",
}

// explain returns all that is said of a finding, but how to replay it.
func explain(v *verdict, withSteps bool) string {
	f := v.finding
	e := newExplainer(f.run)
	fmt.Fprintf(&e.Builder, "baton: %s, %s.\n", headlines[f.outcome], v.frequency)
	for _, note := range v.notes {
		fmt.Fprintf(&e.Builder, "Note: %s.\n", note)
	}
	if slices.ContainsFunc(e.trail, func(s *step) bool { return s.op == event.Stall }) {
		fmt.Fprintf(&e.Builder, "In this schedule a timer overtakes goroutines that could have run, as -stall %v allows.\n", e.token.Stall)
	}
	var involved []*goroutine
	for _, g := range e.goroutines {
		_, own := e.own(g.stack)
		if e.name(g.number) == "testing" {
			continue
		}
		if f.outcome == leaked && g.leaked && (own || g.birthplace == f.leak) || f.outcome != leaked && own && slices.Contains([]outcome{deadlocked, hung, livelocked}, f.outcome) {
			involved = append(involved, g)
		}
	}
	e.describeWaits(involved, f.leak)
	if withSteps {
		e.tabulate(involved)
	}
	if !f.repeatable && f.outcome != timedOut {
		fmt.Fprintf(&e.Builder, "\nThis run cannot be replayed exactly: %s.\n", cmp.Or(e.cause, "it depends on something other than the schedule, such as crypto/rand, a file or an address"))
	} else if e.cause != "" {
		fmt.Fprintf(&e.Builder, "\nA replay may differ, as %s.\n", e.cause)
	}
	return e.String()
}

// name returns what the G with the given number is called.
func (e *explainer) name(g int) string {
	isTest := e.token.Test != 0
	switch {
	case g < 0:
		return fmt.Sprintf("old G%d", -g)
	case g == 0:
		return "the clock"
	case g == 1 && isTest:
		return "testing"
	case g == 1:
		return "main"
	case g == 2 && isTest:
		return record.TheTest
	case isTest:
		g--
	}
	return fmt.Sprint("G", g-1)
}

const mostDescribed = 12

func (e *explainer) describeWaits(gs []*goroutine, first position) {
	rank := map[bool]int{false: 1}
	slices.SortStableFunc(gs, func(a, b *goroutine) int { return rank[a.birthplace == first] - rank[b.birthplace == first] })
	var sentences, subjects []string
	alike := map[string]int{}
	for _, g := range gs {
		sentence := e.describeWait(g)
		if alike[sentence]++; alike[sentence] == 1 {
			sentences, subjects = append(sentences, sentence), append(subjects, e.name(g.number))
		}
	}
	for i, sentence := range sentences[:min(len(sentences), mostDescribed)] {
		if i == 0 {
			e.WriteString("\n")
		}
		if fmt.Fprintf(&e.Builder, "  %s%s", capital(subjects[i]), sentence); alike[sentence] > 1 {
			fmt.Fprintf(&e.Builder, " So it is with %d more.", alike[sentence]-1)
		}
		e.WriteString("\n")
	}
	if len(sentences) > mostDescribed {
		fmt.Fprintf(&e.Builder, "  Others wait in %d more ways.\n", len(sentences)-mostDescribed)
	}
	for _, g := range gs {
		if cycle := e.cycleFrom([]*goroutine{g}, map[*goroutine]bool{}); cycle != nil {
			var names []string
			for _, member := range cycle[1:] {
				names = append(names, e.name(member.number))
			}
			fmt.Fprintf(&e.Builder, "  The wait cycle: %s waits for %s.\n", e.name(g.number), strings.Join(names, ", which waits for "))
			return
		}
	}
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

var waits = map[string]string{
	"chan send":               "waits to send on a channel",
	"chan receive":            "waits to receive from a channel",
	"chan send (nil chan)":    "sends on a nil channel",
	"chan receive (nil chan)": "receives from a nil channel",
	"select":                  "waits in a select",
	"select (no cases)":       "waits in an empty select",
	"sync.Mutex.Lock":         "waits to lock a mutex",
	"sync.RWMutex.Lock":       "waits for the readers of an RWMutex to leave",
	"sync.RWMutex.RLock":      "waits to read-lock an RWMutex",
	"sync.WaitGroup.Wait":     "waits for a WaitGroup",
	"sync.Cond.Wait":          "waits for a signal on a Cond",
	"IO wait":                 "waits for I/O",
	"sleep":                   "sleeps",
	"runnable":                "keeps running",
	"running":                 "keeps running",
}

// describeWait returns a sentence about g, without its subject.
func (e *explainer) describeWait(g *goroutine) string {
	var b strings.Builder
	if len(g.born) > 0 {
		fmt.Fprintf(&b, " (started %s)", e.place(g.born))
	}
	state, _, _ := strings.Cut(g.state, " (durable)")
	if state == "semacquire" { // in a channel of the library
		state = map[event.Op]string{event.Send: "chan send", event.Recv: "chan receive", event.Select: "select"}[g.op]
	}
	fmt.Fprintf(&b, " %s %s.", cmp.Or(waits[state], "waits ("+g.state+")"), e.place(g.stack))
	if len(g.made) > 0 && strings.HasPrefix(state, "chan") {
		fmt.Fprintf(&b, " The channel was made %s.", e.place(g.made))
	}
	for _, h := range e.blockers(g) {
		holder, verb := capital(e.name(h.g)), "locked it"
		other := e.goroutine(h.g)
		switch other {
		case nil:
			holder += ", which has ended,"
		case g:
			holder = "It itself"
		}
		if h.op == event.RLock {
			verb = "read-locked it"
		} else if other != nil && other.state == "sync.RWMutex.Lock" && other.object == h.object {
			verb = "asked to write-lock it first,"
		}
		fmt.Fprintf(&b, " %s %s %s.", holder, verb, e.place(h.stack))
	}
	return b.String()
}

// blockers returns the holds that keep g from a lock.
func (e *explainer) blockers(g *goroutine) (holds []*hold) {
	op, waiting := map[string]event.Op{"sync.Mutex.Lock": event.Lock, "sync.RWMutex.RLock": event.Lock, "sync.RWMutex.Lock": event.RLock}[g.state]
	for _, h := range e.holds {
		if waiting && h.object == g.object && h.op == op && len(holds) < 3 {
			holds = append(holds, h)
		}
	}
	return holds
}

func (e *explainer) goroutine(number int) *goroutine {
	if i := slices.IndexFunc(e.goroutines, func(g *goroutine) bool { return g.number == number }); i >= 0 {
		return e.goroutines[i]
	}
	return nil
}

// awaited returns the Gs that g waits for: those that hold its lock, or that have been at
// the other end of its channel.
func (e *explainer) awaited(g *goroutine) (gs []*goroutine) {
	for _, h := range e.blockers(g) {
		gs = append(gs, e.goroutine(h.g))
	}
	for _, s := range e.trail {
		if strings.HasPrefix(g.state, "chan") && s.object == g.object && s.g != g.number && (s.op == event.Send && g.op == event.Recv || s.op == event.Recv && g.op == event.Send) {
			gs = append(gs, e.goroutine(s.g))
		}
	}
	return slices.DeleteFunc(gs, func(g *goroutine) bool { return g == nil })
}

// cycleFrom extends a chain of waits until it returns to its start, or returns nil.
func (e *explainer) cycleFrom(chain []*goroutine, visited map[*goroutine]bool) []*goroutine {
	for _, next := range e.awaited(chain[len(chain)-1]) {
		if next == chain[0] {
			return append(chain, next)
		}
		if !visited[next] {
			visited[next] = true
			if cycle := e.cycleFrom(append(chain, next), visited); cycle != nil {
				return cycle
			}
		}
	}
	return nil
}
