package explore

import (
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/baton/baton/internal/core/strategy"
)

// A search tries schedules of one target.
//
// A worker that runs many is fast, but its later runs find caches warm and globals
// changed. So only a run that is the first of its process is evidence. If a second run
// differs from the first, some workers run only one; if it fails, all do.
type search struct {
	target
	*Options
	progress func(explored int)

	first    *run
	patience context.Context // which the budget does not end

	mu        sync.Mutex
	deadline  time.Time
	stepLimit int
	budget    int // schedules
	begun     int
	explored  int
	failures  int  // of those
	failure   *run // the one with the lowest seed, of those in fresh processes
	leaks     leakCensus
	runTime   time.Duration // of a run in a warm worker
	chunks    int
	cold      bool // the first run of a process takes other steps than the later ones
	onlyFresh bool

	covered, pruned bool // of an exhaustive search
}

const (
	chunkTime = 150 * time.Millisecond
	// After a finding the search goes on for so long, to tell how common it is.
	censusTime = 300 * time.Millisecond
	// A run that is under way at the deadline gets so much longer.
	graceTime = 500 * time.Millisecond

	// A run is a livelock if it takes this many steps, and so many times those of the first.
	livelockSteps, livelockFactor = 1_000_000, 50
	// The first such run must go on for this many, as it may only be long.
	patientSteps  = 30_000_000
	assumedLength = 100
)

func today() int64 {
	year, month, day := time.Now().Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.Local).Unix()
}

func (o *Options) firstToken(test string) Token {
	return Token{Test: testHash(test), Seed: o.Seed, Day: today(), Stall: o.Stall, Kind: o.Kind, Length: assumedLength}
}

// explore carries out the search.
func (s *search) explore(ctx context.Context) (err error) {
	var limit time.Duration
	s.budget, limit = s.Options.budget()
	s.deadline, s.onlyFresh = time.Now().Add(limit), s.test == ""
	token := s.firstToken(s.test)
	if s.Kind == strategy.KindExhaustive {
		token = token.following(nil)
	}
	if s.first, err = s.once(ctx, token, false); err != nil {
		return err
	}
	token.Length, s.stepLimit, s.patience = s.first.steps, max(livelockSteps, livelockFactor*s.first.steps), ctx
	sole := s.first.decisions+s.first.draws == 0 || s.first.outcome == timedOut || s.first.outcome == crashed
	if s.Shard == 0 && s.Kind != strategy.KindExhaustive || sole || s.first.outcome != passed {
		s.begun = 1
		if err := s.record(ctx, s.first); err != nil || sole {
			s.covered = s.first.outcome == passed
			return err
		}
	} else {
		s.leaks.witness(s.first)
	}

	if s.Schedules == 0 || s.For > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, s.deadline.Add(graceTime))
		defer cancel()
	}
	if err := s.probe(ctx); err != nil {
		return err
	}
	if token.Kind = s.Kind; s.Kind == strategy.KindExhaustive {
		return s.exhaust(ctx, token)
	}
	workers, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error { return s.sample(ctx, token) })
	}
	return workers.Wait()
}

// probe runs the first schedule twice in one process.
func (s *search) probe(ctx context.Context) error {
	if s.onlyFresh = s.onlyFresh || s.first.outcome != passed; s.onlyFresh || s.begun >= s.budget || time.Now().After(s.deadline) {
		return nil
	}
	p, start := s.plan(s.first.token), time.Now()
	p.count, p.within = 2, time.Until(s.deadline)
	rep, err := s.work(ctx, p, discarded)
	if err != nil {
		return err
	}
	s.runTime = time.Since(start) / 2
	if s.onlyFresh = len(rep.runs) < 2 || rep.runs[1].outcome != passed; !s.onlyFresh {
		s.cold = rep.runs[1].hash != rep.runs[0].hash
	}
	return nil
}

// claim returns the index of the next schedule, how many to take from there, and how
// many of those a process may run.
func (s *search) claim() (index, count, each int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Now().After(s.deadline) {
		return 0, 0, 0
	}
	share := max((s.budget-s.begun)/runtime.GOMAXPROCS(0)/2, 25)
	count = min(max(int(chunkTime/max(s.runTime, time.Microsecond)), 1), share, s.budget-s.begun)
	each = count
	if s.chunks++; s.cold {
		count = min(count, 20)
	}
	if s.onlyFresh || s.cold && s.chunks%3 == 1 {
		count, each = min(count, 20), 1
	}
	s.begun += count
	return s.begun - count, count, each
}

func (s *search) timeLeft() time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Until(s.deadline)
}

// sample runs workers, one after another, until the budget is spent.
func (s *search) sample(ctx context.Context, token Token) error {
	for index, count, each := s.claim(); count > 0 && ctx.Err() == nil; index, count, each = s.claim() {
		for end := index + count; index < end && s.timeLeft() > 0 && ctx.Err() == nil; {
			token.Seed = s.Seed + uint64(index*s.Shards+s.Shard)
			p := s.plan(token)
			p.count, p.stride = min(each, end-index), uint64(s.Shards)
			rep, err := s.batch(ctx, p)
			if err != nil {
				return err
			}
			if index += len(rep.runs); len(rep.runs) == 0 {
				each = 1
			}
		}
	}
	return nil
}

// exhaust walks the tree of schedules, with one worker at a time.
func (s *search) exhaust(ctx context.Context, token Token) error {
	p := s.plan(token)
	for p.bound = s.Bound; s.failure == nil && s.explored < s.budget && s.timeLeft() > 0 && ctx.Err() == nil; {
		if p.count = min(s.budget-s.explored, 2000); s.onlyFresh || s.cold {
			p.count = 1
		}
		rep, err := s.batch(ctx, p)
		if err != nil {
			return err
		}
		if rep.complete {
			p.path, s.pruned = rep.path, s.pruned || rep.pruned
			if s.covered = !rep.more; s.covered {
				break
			}
		}
	}
	return nil
}

// batch has one worker carry out p, and records its runs.
func (s *search) batch(ctx context.Context, p plan) (*report, error) {
	start := time.Now()
	s.mu.Lock()
	p.within, p.token.StepLimit = time.Until(s.deadline), s.stepLimit
	s.mu.Unlock()
	rep, err := s.work(ctx, p, discarded)
	switch {
	case err != nil || ctx.Err() != nil && !rep.complete:
		return rep, err
	case p.count == 1:
		rep.runs = []*run{s.onlyRun(ctx, rep, p.token)}
	case len(rep.runs) == 0: // one of them crashed
		s.goFresh()
	default:
		s.mu.Lock()
		s.runTime = time.Since(start) / time.Duration(len(rep.runs))
		s.mu.Unlock()
	}
	for _, r := range rep.runs {
		if r.token.Kind == strategy.KindExhaustive {
			r.token = r.token.following(r.deviations)
		}
		if err := s.record(ctx, r); err != nil {
			return nil, err
		}
	}
	return rep, nil
}

func (s *search) goFresh() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onlyFresh = true
}

// record counts r, after running it again in a fresh process if it would be evidence.
func (s *search) record(ctx context.Context, r *run) (err error) {
	s.mu.Lock()
	news := r.outcome != passed && (s.failure == nil || r.token.Seed < s.failure.token.Seed) || r.outcome == passed && s.leaks.isNews(r)
	s.mu.Unlock()
	if news && !r.fresh {
		if r, err = s.confirm(ctx, r); err != nil || r.outcome == timedOut {
			return err
		}
	}
	if limit := r.token.StepLimit; news && limit > 0 && r.steps > limit && !r.returned {
		if r, err = s.outwait(r); err != nil {
			return err
		}
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.explored++
	s.progress(s.explored)
	if r.outcome == passed {
		s.leaks.add(r)
	} else if s.failures++; r.fresh && (s.failure == nil || r.token.Seed < s.failure.token.Seed) {
		s.failure = r
	}
	if soon := time.Now().Add(censusTime); (s.failure != nil || s.leaks.varies || s.AllLeaks && len(s.leaks.counts) > 0) && soon.Before(s.deadline) {
		s.deadline = soon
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

// outwait runs a schedule that has hit the limit on steps with a much higher one. It
// returns that run if it ends.
func (s *search) outwait(cut *run) (*run, error) {
	token := cut.token
	token.StepLimit = max(patientSteps, 2*token.StepLimit)
	r, err := s.once(s.patience, token, false)
	if err != nil || r.outcome == cut.outcome {
		return cut, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stepLimit = max(s.stepLimit, livelockFactor*r.steps)
	return r, nil
}
