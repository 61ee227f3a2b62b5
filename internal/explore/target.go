package explore

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/baton/baton/internal/core/strategy"
)

var errTimeout = errors.New("the time that -timeout allows is over")

// A target is one test, or a program if test is empty.
type target struct {
	executable
	test      string
	tolerated []outcome // its known findings
}

func (t target) tolerates(o outcome) bool {
	return slices.Contains(t.tolerated, anyOutcome) || slices.Contains(t.tolerated, o) || o == hung && t.tolerates(deadlocked)
}

func (t target) plan(token Token) plan {
	p := plan{mode: testMode, test: t.test, token: token, search: true}
	if t.test == "" {
		p.mode = programMode
	}
	return p
}

// once runs one schedule, in a fresh process. If ctx ends first, it has timed out.
func (t target) once(ctx context.Context, token Token, trace bool) (*run, error) {
	p := t.plan(token)
	p.trace = trace
	rep, err := t.work(ctx, p, captured)
	if err != nil {
		return nil, err
	}
	return t.onlyRun(ctx, rep, token), nil
}

func (t target) onlyRun(ctx context.Context, rep *report, token Token) *run {
	r := &run{token: token, outcome: crashed, fresh: true}
	switch {
	case len(rep.runs) > 0:
		r = rep.runs[0]
		if r.outcome == passed && rep.status != 0 && t.test != "" && ctx.Err() == nil {
			r.outcome = exited // in TestMain
		} else if r.returned && t.test == "" && (r.outcome == panicked || r.outcome == exited) {
			r.outcome = passed // the real program would have ended before
		}
	case ctx.Err() != nil:
		r.outcome = timedOut
	}
	r.output = rep.output
	return r
}

// A symptom is what makes a run a finding.
type symptom struct {
	outcome outcome
	leak    position // the go statement, if it is a leak
}

func (s symptom) showsIn(r *run) bool {
	if s.outcome == leaked {
		return r.outcome == passed && r.leaks[s.leak]
	}
	return r.outcome == s.outcome
}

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
	best, err := t.shrink(ctx, s, traced)
	if err == nil {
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
