package stress

import (
	"errors"
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/baton/baton/stress/internal/history"
	"github.com/baton/baton/stress/internal/model"
)

var runs = flag.Int("runs", 24, "how many times to run each random program")

func TestLinearizable(t *testing.T) {
	eachSubject(t, func(t *testing.T, s subject) {
		var seen tally
		rapid.Check(t, func(rt *rapid.T) {
			program := programs.Draw(rt, "program")
			procs := rapid.SampledFrom([]int{2, 4, 1, 3, 8, 32}).Draw(rt, "GOMAXPROCS")
			batch := history.Batch{Program: program, Runs: *runs}
			histories, _, err := job[history.Batch, history.History]{name: "history", input: batch, procs: procs}.run(s)
			if errors.Is(err, errHung) { // too slow to shrink
				t.Fatalf("at %d Ps, with %#v%v", procs, program, err)
			}
			if err != nil || len(histories) != *runs {
				rt.Fatalf("after %d histories: %v", len(histories), err)
			}
			for _, h := range histories {
				if !model.Allows(h) {
					rt.Fatalf("this history, at %d Ps, is not linearizable:\n%v", procs, h)
				}
				seen.add(h)
			}
		})
		t.Logf("%+v", seen)
	}, stock, command, library, both)
}

// A tally shows how much the histories have exercised.
type tally struct {
	histories, operations int
	parallel              int // histories in which two operations that cannot wait overlapped
	woken, blocked        int // operations that returned after a rest, and never
	panics                int
}

func (t *tally) add(h history.History) {
	t.histories++
	parallel := false
	for _, e := range h.Events {
		t.operations++
		switch {
		case e.Return == history.Never:
			t.blocked++
		case slices.ContainsFunc(h.Rests, e.BlockedAt):
			t.woken++
		}
		if e.Result.Panic != "" {
			t.panics++
		}
		parallel = parallel || !e.Op.Kind.MayWait() && slices.ContainsFunc(h.Events, func(other history.Event) bool {
			return other.G != e.G && !other.Op.Kind.MayWait() && e.Overlaps(&other)
		})
	}
	if parallel {
		t.parallel++
	}
}
