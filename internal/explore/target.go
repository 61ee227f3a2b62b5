package explore

import (
	"context"
	"errors"
	"slices"
	"time"
)

var errTimeout = errors.New("the time that -timeout allows is over")

// longestRun stands in for -timeout where there is none.
const longestRun = 10 * time.Minute

// limitRun returns the context for one run, which gets longestRun if ctx has no deadline.
func limitRun(ctx context.Context) (context.Context, context.CancelFunc) {
	if _, limited := ctx.Deadline(); limited {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, longestRun, errTimeout)
}

// A target is one test, or a program if test is empty.
type target struct {
	launcher
	test      string
	tolerated []outcome // its known findings

	// For its plans.
	wary   bool
	record string
}

func (t target) tolerates(o outcome) bool {
	return slices.Contains(t.tolerated, anyOutcome) || slices.Contains(t.tolerated, o) || o == hung && t.tolerates(deadlocked)
}

func (t target) plan(token Token) plan {
	p := plan{mode: testMode, test: t.test, token: token, search: true, wary: t.wary, record: t.record}
	if t.test == "" {
		p.mode = programMode
	}
	return p
}

// once runs one schedule, in a fresh process. If ctx ends first, it has timed out.
func (t target) once(ctx context.Context, token Token, trace bool) (*run, error) {
	ctx, cancel := limitRun(ctx)
	defer cancel()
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
		if r.outcome == passed && rep.exit != nil && t.test != "" && ctx.Err() == nil {
			r.outcome = exited // in TestMain
		} else if r.returned && t.test == "" && (r.outcome == panicked || r.outcome == exited) {
			r.outcome, r.cutOff = passed, true // the real program would have ended before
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
