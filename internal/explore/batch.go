package explore

import (
	"context"
	"errors"
	"time"

	"github.com/baton/baton/internal/core/strategy"
)

// A worker seems to hang if it takes this long, and so many times as long as the first did.
const hangTime, hangFactor = time.Second, 10

// batch has one worker carry out p, and records its runs.
func (s *search) batch(ctx context.Context, p plan) (*report, error) {
	start := time.Now()
	s.mu.Lock()
	p.within, p.token.StepLimit = min(time.Until(s.deadline), s.overdue/2), s.stepLimit
	s.mu.Unlock()
	watched, cancel := s.watch(ctx, p)
	defer cancel()
	files := discarded
	if p.count == 1 {
		files = captured
	}
	rep, err := s.work(watched, p, files)
	hangs := p.count == 1 && errors.Is(context.Cause(watched), errTimeout) && time.Since(start) >= min(s.overdue, longestRun)
	if p.count > 1 && err == nil && !rep.complete && time.Since(start) > s.overdue {
		s.reprieve()
	}
	switch {
	case err != nil || watched.Err() != nil && !rep.complete && !hangs:
		return rep, err
	case p.count == 1:
		rep.runs = []*run{s.onlyRun(watched, rep, p.token)}
	case len(rep.runs) == 0 || rep.exit != nil && watched.Err() == nil && rep.runs[len(rep.runs)-1].outcome == passed:
		// One of them crashed, or made TestMain fail. Only running them apart can tell which.
		s.goFresh()
		return new(report), nil
	default:
		s.mu.Lock()
		s.runTime = time.Since(start) / time.Duration(len(rep.runs))
		s.mu.Unlock()
	}
	for _, r := range rep.runs {
		if r.token.Kind == strategy.KindExhaustive {
			if r.token = r.token.following(r.deviations); !rep.complete {
				r.cause = "an exhaustive search cannot tell the schedule of a process that never reports; another -strategy can"
			}
		}
		if err := s.record(ctx, r); err != nil {
			return nil, err
		}
	}
	return rep, nil
}

// narrowed returns how many runs to give the next worker, when p's has reported none. That
// closes in on one that hangs or crashes.
func (p plan) narrowed() int { return max(p.count/8, 1) }

// reprieve gives the search time to find which of a worker's runs hangs.
func (s *search) reprieve() {
	const mostReprieves = 10
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reprieves++; s.reprieves <= mostReprieves && s.failure == nil {
		s.deadline = s.deadline.Add(2 * s.overdue)
		s.endOfGrace.Reset(time.Until(s.deadline) + graceTime)
	}
}

// watch returns the context for a worker that is about to carry out p. If that seems to
// hang in one of many runs, it is ended, so that they can be tried apart. If it does in
// its only run, it outlasts the budget: only -timeout can tell a hang from a slow run.
func (s *search) watch(budget context.Context, p plan) (context.Context, context.CancelFunc) {
	if p.count > 1 {
		return context.WithTimeout(budget, s.overdue)
	}
	start := time.Now()
	ctx, cancel := limitRun(s.patience)
	stop := context.AfterFunc(budget, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if time.Since(start) < s.overdue || s.failure != nil {
			cancel()
		}
	})
	return ctx, func() { stop(); cancel() }
}
