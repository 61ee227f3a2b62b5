package explore

import (
	"context"
	"slices"
	"time"

	"github.com/baton/baton/internal/core/strategy"
)

// A finding is a symptom, and a run in a fresh process that shows it.
type finding struct {
	symptom
	run        *run
	recurs     bool // the symptom showed again, with no other worker running
	repeatable bool // step for step
}

const (
	shrinkTime   = 3 * time.Second
	undercutTime = 300 * time.Millisecond
	// A token lists at most so many deviations. Otherwise it names the strategy.
	tokenDeviations = 300
	tokenMarks      = 48
)

// refine returns the finding that r shows, with as few deviations as it can, and traced.
func (t target) refine(ctx context.Context, s symptom, r *run) (*finding, error) {
	f := &finding{symptom: s, run: r}
	if s.outcome == timedOut {
		return f, nil
	}
	traced, err := t.once(ctx, r.token, true)
	if err != nil || !s.showsIn(traced) {
		return f, err
	}
	f.run, f.recurs = traced, true
	var best *run
	if s.outcome == hung {
		best, err = t.shrinkHang(ctx, traced)
	} else if best, err = t.shrink(ctx, s, traced); err == nil {
		best, err = t.undercut(ctx, s, best)
	}
	if err != nil {
		return nil, err
	}
	token := best.token
	if len(token.Deviations) > tokenDeviations && r.token.Kind != strategy.KindReplay {
		token, best = r.token, traced
	}
	token.Block, token.Marks = max(1, (best.steps+tokenMarks-1)/tokenMarks), nil
	final, err := t.once(ctx, token, true)
	if err == nil && s.showsIn(final) {
		f.run, f.repeatable = final, final.hash == best.hash
		f.run.token.Marks = final.marks
	}
	return f, err
}

// fitToken keeps f's token short enough to be read back.
func (f *finding) fitToken() {
	if len(f.run.token.String()) > maxToken {
		f.run.token.Deviations, f.repeatable, f.run.cause = nil, false, "its schedule is too long for a token"
	}
}

// shrink drops deviations, in ever smaller runs of them, while the symptom stays.
func (t target) shrink(ctx context.Context, s symptom, best *run) (*run, error) {
	if s.outcome == crashed {
		return best, nil
	}
	ctx, cancel := context.WithTimeout(ctx, shrinkTime)
	defer cancel()
	var err error
	list := best.deviations
	try := func(shorter []strategy.Deviation) bool {
		var r *run
		if r, err = t.once(ctx, best.token.following(shorter), false); err != nil || !s.showsIn(r) {
			return false
		}
		best, list = r, shorter
		return true
	}
	if !try(list) {
		return best, err
	}
	for size := len(list); size > 0 && ctx.Err() == nil && err == nil; {
		before := len(list)
		for end := len(list); end > 0 && ctx.Err() == nil && err == nil; end -= size {
			try(slices.Concat(list[:max(end-size, 0)], list[end:]))
		}
		if size > 1 || len(list) == before {
			size = min(size/2, len(list))
		}
	}
	return best, err
}

// shrinkHang is shrink for a run in which only tickers are left. It takes millions of steps
// to be sure of that, so it shrinks the start of the run, and makes sure once.
func (t target) shrinkHang(ctx context.Context, long *run) (*run, error) {
	const startSteps = 20_000
	s, token := symptom{outcome: hung}, long.token
	token.StepLimit = startSteps
	start, err := t.once(ctx, token, false)
	if err == nil && s.showsIn(start) {
		start, err = t.shrink(ctx, s, start)
	}
	if err != nil || start.token.Kind != strategy.KindReplay {
		return long, err
	}
	shrunk, err := t.once(ctx, long.token.following(start.token.Deviations), false)
	if err != nil || !s.showsIn(shrunk) {
		return long, err
	}
	return shrunk, nil
}

// undercut looks for the symptom among all schedules with fewer preemptions than best.
func (t target) undercut(ctx context.Context, s symptom, best *run) (*run, error) {
	within, cancel := context.WithTimeout(ctx, undercutTime)
	defer cancel()
	p := t.plan(best.token.following(nil))
	p.token.Kind, p.token.StepLimit = strategy.KindExhaustive, max(best.token.StepLimit, 10*best.steps)
	for p.count, p.within = 1000, undercutTime/4; p.bound < best.preemptions; {
		rep, err := t.work(within, p, discarded)
		if err != nil || !rep.complete {
			return best, err
		}
		if i := slices.IndexFunc(rep.runs, s.showsIn); i >= 0 {
			r, err := t.once(ctx, best.token.following(rep.runs[i].deviations), false)
			if err != nil {
				return nil, err
			}
			if s.showsIn(r) {
				return t.shrink(ctx, s, r)
			}
		}
		if p.path = rep.path; !rep.more {
			p.bound++
		}
	}
	return best, nil
}
