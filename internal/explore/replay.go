package explore

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// replay runs the schedule of the -replay token.
func (o *Options) replay(ctx context.Context, t target) (*verdict, error) {
	token, err := ParseToken(o.Replay)
	if err != nil {
		return nil, err
	}
	t.wary = true // as a traced run is
	r, err := t.once(ctx, token, true)
	if err != nil {
		return nil, err
	}
	// The test may have grown since the token's limit on steps was set.
	longer, err := t.outwait(ctx, r)
	if err == nil && longer != r {
		r, err = t.once(ctx, longer.token, true)
	}
	if err != nil {
		return nil, err
	}
	return replayVerdict(r, token), nil
}

func replayVerdict(r *run, token Token) *verdict {
	v := &verdict{output: r.output, coverage: "the replay found nothing wrong", frequency: "on the replayed schedule"}
	if s := symptomOf(r, token); s.outcome != passed {
		v.finding = &finding{symptom: s, run: r, repeatable: true}
	}
	same := 0
	for same < min(len(r.marks), len(token.Marks)) && r.marks[same] == token.Marks[same] {
		same++
	}
	if same < max(len(r.marks), len(token.Marks)) && token.Block > 0 {
		v.notes = append(v.notes, divergence(r, same*token.Block+1, token.Block))
	}
	return v
}

// divergence says that r left the recorded run within so many steps from the given one.
func divergence(r *run, from, steps int) string {
	var b strings.Builder
	fmt.Fprintf(&b, "the replay diverged from the recorded run at step %d", from)
	if steps > 1 {
		fmt.Fprintf(&b, " or one of the next %d", steps-1)
	}
	e := newExplainer(r)
	if i := slices.IndexFunc(r.trail, func(s *step) bool { return s.number == from }); i >= 0 {
		fmt.Fprintf(&b, ", which is now %s: %s", e.name(r.trail[i].g), e.describeStep(r.trail[i]))
	} else if from > r.steps {
		b.WriteString(", which it no longer reaches")
	}
	if r.cause != "" {
		return b.String() + "; " + r.cause
	}
	return b.String() + "; the code or its input has changed"
}

// symptomOf returns what is wrong with r, a replay of token. Only the token's leak counts.
func symptomOf(r *run, token Token) symptom {
	for _, at := range slices.SortedFunc(maps.Keys(r.leaks), position.compare) {
		if s := (symptom{leaked, at}); s.showsIn(r) && leakHash(at) == token.Leak {
			return s
		}
	}
	return symptom{outcome: r.outcome}
}
