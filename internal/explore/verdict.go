package explore

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/baton/baton/internal/core/strategy"
)

// A verdict is what has been learnt of one target.
type verdict struct {
	finding   *finding // nil if it passed
	frequency string   // of that, such as "on 3 of 1000 schedules"
	output    string   // of the finding's run, or else of the first
	coverage  string   // how far it was explored
	notes     []string
	known     []string // what it found that the target tolerates
	saved     bool     // the finding had been saved
	sole      bool     // it has only one schedule, which passed
}

// A search of fewer schedules than this has barely begun.
const fewSchedules = 30

// interruption returns an error if something other than -timeout has ended ctx.
func interruption(ctx context.Context) error {
	if ctx.Err() != nil && !errors.Is(context.Cause(ctx), errTimeout) {
		return errors.New("interrupted")
	}
	return nil
}

// judge returns the verdict on t. After an interruption there is none, as the runs that
// it cut short would look like timeouts.
func (o *Options) judge(ctx context.Context, t target, saved []savedToken, progress func(int)) (*verdict, error) {
	explored := 0
	v, err := o.examine(ctx, t, saved, func(n int) {
		explored = n
		progress(n)
	})
	if cause := interruption(ctx); cause != nil {
		return nil, fmt.Errorf("%w after %s", cause, plural(explored, "schedule"))
	}
	return v, err
}

// examine replays the saved tokens, and then searches.
func (o *Options) examine(ctx context.Context, t target, saved []savedToken, progress func(int)) (*verdict, error) {
	if o.Replay != "" {
		return o.replay(ctx, t)
	}
	savedIn := map[*run]string{}
	for _, old := range saved {
		r, err := t.retry(ctx, old.token)
		if err != nil {
			return nil, err
		}
		if savedIn[r] = old.file; r.outcome != passed && !t.tolerates(r.outcome) {
			return t.verdictFor(ctx, symptom{outcome: r.outcome}, r, savedIn, "")
		}
	}
	s := &search{target: t, Options: o, progress: progress, workers: runtime.GOMAXPROCS(0)}
	v, err := s.conclude(ctx, savedIn)
	if err != nil || ctx.Err() != nil || v.finding == nil || v.finding.recurs || v.finding.outcome == timedOut {
		return v, err
	}
	// The finding may be the search's own doing.
	doubtful, collided := v, v.finding.run != s.first && s.workers > 1 && s.Kind != strategy.KindExhaustive
	spun := doubtful.finding.run.spun
	if !spun && !collided {
		return v, nil
	}
	t.wary = true
	if s = (&search{target: t, Options: o, progress: progress, workers: s.workers}); collided {
		s.workers = 1
	}
	if v, err = s.conclude(ctx, savedIn); err == nil && v.finding == nil && !spun {
		v.notes = append(v.notes, fmt.Sprintf("%s, %s, but never again with one worker: copies of it may share a port or a file; the token was %v",
			headlines[doubtful.finding.outcome], doubtful.frequency, doubtful.finding.run.token))
	}
	return v, err
}

// retry runs a saved schedule. The test may have changed since, so its spinners and its
// limit on steps are both in doubt.
func (t target) retry(ctx context.Context, token Token) (*run, error) {
	t.wary = true
	r, err := t.once(ctx, token, false)
	if err != nil || t.tolerates(r.outcome) {
		return r, err
	}
	return t.outwait(ctx, r)
}

// conclude carries out the search. The leaks of the saved runs count as if it had found them.
func (s *search) conclude(ctx context.Context, savedIn map[*run]string) (*verdict, error) {
	for r := range savedIn {
		if r.outcome == passed {
			s.leaks.witness(r)
		}
	}
	start := time.Now()
	if err := s.explore(ctx); err != nil {
		return nil, err
	}
	of := func(n int) string { return fmt.Sprintf("on %d of %s", n, plural(s.explored, "schedule")) }
	if s.failure != nil {
		v, err := s.verdictFor(ctx, symptom{outcome: s.failure.outcome}, s.failure, savedIn, of(s.failures))
		if err == nil && s.failure.outcome == timedOut && ctx.Err() == nil {
			v.notes = append(v.notes, fmt.Sprint("without a -timeout, a schedule that seems to hang gets ", longestRun))
		}
		return v, err
	}
	leaks := s.leaks.all()
	if len(leaks) > 0 && (!leaks[0].always || s.AllLeaks) {
		count := max(s.leaks.counts[leaks[0].at], 1)
		if !s.tolerates(leaked) {
			return s.verdictFor(ctx, symptom{leaked, leaks[0].at}, leaks[0].witness, savedIn, of(count))
		}
		s.known[leaked] = count
	}
	v := &verdict{output: s.first.output, coverage: s.coverage(time.Since(start)), sole: s.covered && !s.pruned && s.explored == 1 && len(s.known) == 0}
	for _, o := range slices.Sorted(maps.Keys(s.known)) {
		v.known = append(v.known, fmt.Sprintf("known finding: %s, %s", headlines[o], of(s.known[o])))
	}
	for _, l := range leaks {
		v.notes = append(v.notes, fmt.Sprintf("every schedule leaks a goroutine started at %s (-leaks all fails on that)", newSources().name(l.at)))
	}
	if s.first.cause != "" {
		v.notes = append(v.notes, "its runs may not be repeatable: "+s.first.cause)
	}
	return v, nil
}

func (t target) verdictFor(ctx context.Context, s symptom, r *run, savedIn map[*run]string, frequency string) (*verdict, error) {
	f, err := t.refine(ctx, s, r)
	if err != nil {
		return nil, err
	}
	if s.outcome == leaked {
		f.run.token.Leak = leakHash(s.leak)
	}
	f.fitToken()
	file, saved := savedIn[r]
	if saved {
		frequency = "on the schedule saved in " + file
	}
	return &verdict{finding: f, frequency: frequency, saved: saved, output: f.run.output}, nil
}

func (s *search) coverage(took time.Duration) string {
	text := fmt.Sprintf("%s in %v", plural(s.explored, "schedule"), took.Round(time.Millisecond))
	switch {
	case s.covered && s.pruned:
		return text + ", which are all those with at most " + plural(s.Bound, "preemption")
	case s.covered && s.explored == 1:
		return "1 schedule, as it has no choices"
	case s.covered:
		return text + ", which are all there are"
	case s.explored < fewSchedules && s.explored < s.budget:
		return text + " (barely explored: -for gives it longer)"
	}
	return text
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
