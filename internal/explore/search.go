package explore

import (
	"cmp"
	"context"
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
	workers  int // at once

	first    *run
	patience context.Context // which the budget does not end
	overdue  time.Duration   // a worker that takes this long seems to hang

	mu         sync.Mutex
	deadline   time.Time
	endOfGrace *time.Timer // ends the workers
	reprieves  int
	stepLimit  int
	budget     int // schedules
	begun      int
	explored   int
	failures   int             // of those
	failure    *run            // the one with the lowest seed, of those in fresh processes
	known      map[outcome]int // counts the failures that the target tolerates, which are not among those
	leaks      leakCensus
	runTime    time.Duration // of a run in a warm worker
	chunks     int
	cold       bool // the first run of a process takes other steps than the later ones
	onlyFresh  bool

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
	return Token{Test: testHash(test), Seed: o.Seed, Day: today(), Stall: min(o.Stall, longestStall), Kind: o.Kind, Length: assumedLength}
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
	start := time.Now()
	if s.first, err = s.once(ctx, token, false); err != nil {
		return err
	}
	s.overdue, s.known = max(hangTime, hangFactor*time.Since(start)), map[outcome]int{}
	token.Length, s.stepLimit, s.patience = cmp.Or(s.first.steps, assumedLength), max(livelockSteps, livelockFactor*s.first.steps), ctx
	// A run that has left no report shows no choices. That ends the search, unless its crash is known.
	sole := s.first.decisions+s.first.draws == 0 && (s.first.outcome != crashed || !s.tolerates(crashed))
	if s.Shard == 0 && s.Kind != strategy.KindExhaustive || sole || s.first.outcome != passed {
		if s.Shard == 0 {
			s.begun = 1
		}
		if err := s.record(ctx, s.first); err != nil || sole {
			s.covered = s.first.outcome == passed
			return err
		}
	} else {
		s.leaks.witness(s.first)
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.endOfGrace = time.AfterFunc(time.Until(s.deadline)+graceTime, cancel)
	defer s.endOfGrace.Stop()
	if err := s.probe(ctx); err != nil {
		return err
	}
	if token.Kind = s.Kind; s.Kind == strategy.KindExhaustive {
		err = s.exhaust(ctx, token)
	} else {
		workers, ctx := errgroup.WithContext(ctx)
		for range s.workers {
			workers.Go(func() error { return s.sample(ctx, token) })
		}
		err = workers.Wait()
	}
	if err != nil || s.explored > 0 || s.patience.Err() != nil {
		return err
	}
	return s.tryOne(token)
}

// tryOne keeps a search whose time is over from passing on no schedule at all. The first run
// is shard 0's, so another shard runs the first of its own.
func (s *search) tryOne(token Token) (err error) {
	r := s.first
	if s.Shard != 0 {
		token.Seed, token.StepLimit = s.Seed+uint64(s.Shard), s.stepLimit
		if r, err = s.once(s.patience, token, false); err != nil {
			return err
		}
	}
	return s.record(s.patience, r)
}

// probe runs the first schedule twice in one process.
func (s *search) probe(ctx context.Context) error {
	if s.onlyFresh = s.onlyFresh || s.first.outcome != passed; s.onlyFresh || s.begun >= s.budget || time.Now().After(s.deadline) {
		return nil
	}
	p, start := s.plan(s.first.token), time.Now()
	p.count, p.within = 2, time.Until(s.deadline)
	ctx, cancel := s.watch(ctx, p)
	defer cancel()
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
	share := max((s.budget-s.begun)/s.workers/2, 25)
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
				each = p.narrowed()
			}
		}
	}
	return nil
}

// exhaust walks the tree of schedules, with one worker at a time.
func (s *search) exhaust(ctx context.Context, token Token) error {
	const mostRuns = 2000
	p, runs := s.plan(token), mostRuns
	for p.bound = s.Bound; s.failure == nil && s.explored < s.budget && s.timeLeft() > 0 && ctx.Err() == nil; {
		if p.count = min(s.budget-s.explored, runs); s.onlyFresh || s.cold {
			p.count = 1
		}
		rep, err := s.batch(ctx, p)
		if err != nil {
			return err
		}
		if !rep.complete && p.count == 1 { // only its report could say what comes next
			break
		}
		if !rep.complete {
			runs = p.narrowed()
			continue
		}
		p.path, s.pruned, runs = rep.path, s.pruned || rep.pruned, min(2*runs, mostRuns)
		if s.covered = !rep.more; s.covered {
			break
		}
	}
	return nil
}

func (s *search) goFresh() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onlyFresh = true
}
