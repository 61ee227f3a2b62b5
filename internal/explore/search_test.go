package explore

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baton/baton/internal/usertest"
)

// A conduct is what a simulated test does on one schedule.
type conduct struct {
	outcome       outcome
	takes         time.Duration
	steps         int
	failsTestMain bool
}

const forever = 1000 * time.Hour

var (
	passes = conduct{outcome: passed, takes: time.Millisecond, steps: 10}
	hangs  = conduct{outcome: passed, takes: forever}
)

// A simulation stands in for a test binary, so that a search can run on synctest's clock.
type simulation func(seed uint64, fresh bool) conduct

// onSeed returns a simulation of a test that differs from usual on one seed.
func onSeed(odd uint64, c, usual conduct) simulation {
	return func(seed uint64, _ bool) conduct {
		if seed == odd {
			return c
		}
		return usual
	}
}

func (sim simulation) work(ctx context.Context, p plan, _ attachment, _ ...string) (*report, error) {
	rep, start := &report{complete: true}, time.Now()
	for token := p.token; ; token.Seed += p.stride {
		c := sim(token.Seed, len(rep.runs) == 0)
		select {
		case <-time.After(c.takes):
		case <-ctx.Done():
			c.outcome = crashed
		}
		if c.outcome == crashed {
			return &report{exit: errors.New("killed")}, nil
		}
		if token.StepLimit > 0 && c.steps > token.StepLimit {
			c.outcome, c.steps = livelocked, token.StepLimit+1
		}
		rep.runs = append(rep.runs, &run{token: token, outcome: c.outcome, fresh: len(rep.runs) == 0, steps: c.steps, decisions: 1})
		if c.outcome != passed || c.failsTestMain {
			rep.exit = errors.New("exit status 1")
		}
		if c.outcome != passed || len(rep.runs) >= p.count || time.Since(start) > p.within {
			return rep, nil
		}
	}
}

func TestSearchOfASimulatedTest(t *testing.T) {
	fails := conduct{outcome: failed, takes: time.Millisecond}
	oldToken := []savedToken{{"old.txt", Token{Seed: 5000, StepLimit: livelockSteps}}}
	replay := "-replay " + oldToken[0].token.String()
	for name, c := range map[string]struct {
		flags     string
		test      simulation
		tolerated []outcome
		saved     []savedToken

		want outcome
		seed uint64
	}{
		"nothing is wrong":         {test: onSeed(0, fails, passes), want: passed},
		"the first schedule hangs": {test: onSeed(1, hangs, passes), want: timedOut, seed: 1},
		"one of a batch hangs":     {test: onSeed(20, hangs, passes), want: timedOut, seed: 20},
		"one of a batch crashes":   {test: onSeed(20, conduct{outcome: crashed}, passes), want: crashed, seed: 20},
		"one of a batch fails TestMain": {
			test: onSeed(20, conduct{outcome: passed, failsTestMain: true}, passes), want: exited, seed: 20,
		},
		"a slow test hangs": {
			flags: "-schedules 5", test: onSeed(3, hangs, conduct{outcome: passed, takes: longestRun / 5}), want: timedOut, seed: 3,
		},
		"confirming a failure outlasts the budget": {
			flags: "-for 1s", want: failed, seed: 20,
			test: func(seed uint64, fresh bool) conduct {
				if seed == 20 && fresh {
					return conduct{outcome: failed, takes: 2 * time.Second}
				}
				return onSeed(20, fails, passes)(seed, fresh)
			},
		},
		"the first schedule has a known crash": {
			tolerated: []outcome{crashed}, want: failed, seed: 20,
			test: func(seed uint64, fresh bool) conduct {
				if seed == 1 {
					return conduct{outcome: crashed}
				}
				return onSeed(20, fails, passes)(seed, fresh)
			},
		},
		"there are more shards than schedules": {flags: "-shard 3/4 -schedules 2", test: onSeed(4, fails, passes), want: failed, seed: 4},
		"a shard's time is over at once":       {flags: "-shard 3/4 -for 1us", test: onSeed(4, fails, passes), want: failed, seed: 4},
		"a saved schedule fails":               {saved: oldToken, test: onSeed(5000, fails, passes), want: failed, seed: 5000},
		"a saved schedule has grown long": {
			saved: oldToken, test: onSeed(5000, conduct{outcome: passed, steps: 2 * livelockSteps}, passes), want: passed,
		},
		"a replayed schedule has grown long": {
			flags: replay, test: onSeed(5000, conduct{outcome: passed, steps: 2 * livelockSteps}, passes), want: passed,
		},
		"a replayed schedule never ends": {
			flags: replay, test: onSeed(5000, conduct{outcome: passed, steps: 2 * patientSteps}, passes), want: livelocked, seed: 5000,
		},
		"a saved schedule never ends": {
			saved: oldToken, test: onSeed(5000, conduct{outcome: passed, steps: 2 * patientSteps}, passes), want: livelocked, seed: 5000,
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				o := parseOptions(t, c.flags)
				// Not a deadline, which the search would take for -timeout.
				ctx, giveUp := context.WithCancel(t.Context())
				defer time.AfterFunc(10*longestRun, giveUp).Stop()
				v, err := o.judge(ctx, target{launcher: c.test, test: "TestA", tolerated: c.tolerated}, c.saved, func(int) {})
				usertest.Must(t, err)
				got, seed := passed, uint64(0)
				if v.finding != nil {
					got, seed = v.finding.outcome, v.finding.run.token.Seed
				}
				if got != c.want || seed != c.seed {
					t.Errorf("found %s with seed %d, want %s with seed %d", got, seed, c.want, c.seed)
				}
			})
		})
	}
}

func TestReplayOfAProgramThatHasGrown(t *testing.T) {
	grown := onSeed(1, conduct{outcome: passed, steps: 2 * livelockSteps}, passes)
	for recorded, wantLivelock := range map[int]bool{100: false, livelockSteps + 1: true} {
		block := (recorded + tokenMarks - 1) / tokenMarks
		token := Token{Seed: 1, StepLimit: livelockSteps, Block: block, Marks: make([]byte, recorded/block)}
		v, _, err := parseOptions(t, "-replay "+token.String()).runOnce(t.Context(), target{launcher: grown})
		usertest.Must(t, err)
		if (v.finding != nil) != wantLivelock {
			t.Errorf("from a run of %d steps, it found %+v", recorded, v.finding)
		}
	}
}
