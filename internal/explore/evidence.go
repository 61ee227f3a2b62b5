package explore

import (
	"context"
	"time"
)

// record counts r, after running it again in a fresh process if it would be evidence.
func (s *search) record(ctx context.Context, r *run) (err error) {
	s.mu.Lock()
	news := r.outcome != passed && !s.tolerates(r.outcome) && (s.failure == nil || r.token.Seed < s.failure.token.Seed) || r.outcome == passed && s.leaks.isNews(r)
	s.mu.Unlock()
	if news && !r.fresh {
		if r.outcome != passed {
			ctx = s.patience // the end of the budget must not hide a failure that has been seen
		}
		if r, err = s.confirm(ctx, r); err != nil || r.outcome == timedOut && ctx.Err() != nil {
			return err
		}
	}
	unproven := r
	if news {
		if r, err = s.outwait(s.patience, r); err != nil {
			return err
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if r != unproven { // it was only long, as others may be
		s.stepLimit = max(s.stepLimit, livelockFactor*r.steps)
	}
	s.explored++
	s.progress(s.explored)
	switch {
	case r.outcome == passed:
		s.leaks.add(r)
	case s.tolerates(r.outcome):
		s.known[r.outcome]++
	default:
		if s.failures++; r.fresh && (s.failure == nil || r.token.Seed < s.failure.token.Seed) {
			s.failure = r
		}
	}
	leaks := !s.tolerates(leaked) && (s.leaks.varies || s.AllLeaks && len(s.leaks.counts) > 0)
	settled := s.tolerates(anyOutcome) && (len(s.known) > 0 || s.leaks.varies)
	if soon := time.Now().Add(censusTime); (s.failure != nil || leaks || settled) && soon.Before(s.deadline) {
		if s.deadline = soon; s.failure != nil && s.endOfGrace != nil {
			s.endOfGrace.Reset(censusTime + graceTime)
		}
	}
	return nil
}

// confirm returns a run in a fresh process that is as like warm as it can be.
func (s *search) confirm(ctx context.Context, warm *run) (*run, error) {
	r, err := s.once(ctx, warm.token, false)
	if err != nil || r.outcome != passed || warm.outcome == passed {
		return r, err
	}
	// A cold cache takes more steps, which shifts what the seed decides.
	if r, err = s.once(ctx, warm.token.following(warm.deviations), false); err == nil && r.outcome == passed {
		s.goFresh()
	}
	return r, err
}

// outwait returns r, unless that has hit the limit on steps and ends otherwise with a much
// higher one. Then it returns the longer run.
func (t target) outwait(ctx context.Context, r *run) (*run, error) {
	if r.token.StepLimit == 0 || r.steps <= r.token.StepLimit || r.returned {
		return r, nil
	}
	longer, err := t.once(ctx, r.token.patient(), false)
	if err != nil || longer.outcome == r.outcome {
		return r, err
	}
	return longer, nil
}
