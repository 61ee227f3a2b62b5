package strategy

import (
	"cmp"
	"slices"
	"strings"
	"testing"
)

// play runs actors that each take so many steps, and returns the order of the steps.
func play(seed uint64, strategy Strategy, steps ...int) (order string, s *Schedule) {
	s = new(Schedule)
	s.Begin(seed, strategy, &Actor{Key: 100})
	left := slices.Clone(steps)
	for key := range steps {
		s.Add(&Actor{Key: uint32(key), Object: 8})
	}
	for s.Runnable.Len() > 0 {
		a := s.Next()
		order += string(rune('a' + a.Key))
		if left[a.Key]--; left[a.Key] > 0 {
			s.Add(a)
		}
	}
	return order, s
}

func TestExhaustiveVisitsEachScheduleOnce(t *testing.T) {
	for bound, want := range map[int]int{0: 6, 100: 90} { // 3!, and 6!/(2!·2!·2!)
		e, seen, runs := &Exhaustive{Bound: bound}, map[string]bool{}, 0
		for more := true; more; more = e.Advance() {
			order, _ := play(0, e, 2, 2, 2)
			seen[order], runs = true, runs+1
		}
		if runs != want || len(seen) != want || e.Pruned != (bound == 0) {
			t.Errorf("bound %d: %d runs, %d schedules, pruned %v", bound, runs, len(seen), e.Pruned)
		}
	}
}

func TestEveryKindReachesEveryScheduleAndReplays(t *testing.T) {
	for _, kind := range []Kind{KindPortfolio, KindPOS, KindPCT, KindWalk} {
		seen := map[string]bool{}
		for seed := range uint64(2000) {
			order, s := play(seed, Random(kind, seed, 4), 2, 2)
			seen[order] = true
			slices.SortFunc(s.Deviations, func(a, b Deviation) int { return cmp.Compare(a.At.Ordinal(), b.At.Ordinal()) })
			if again, _ := play(seed, &Replay{s.Deviations}, 2, 2); again != order {
				t.Fatalf("kind %d, seed %d: %s replays as %s", kind, seed, order, again)
			}
		}
		if len(seen) != 6 {
			t.Errorf("kind %d reaches %v", kind, seen)
		}
	}
}

func TestNoActorWaitsForEver(t *testing.T) {
	for seed := range uint64(20) {
		for _, strategy := range []Strategy{new(Replay), Random(KindPortfolio, seed, 10)} {
			if order, _ := play(seed, strategy, 3*fairPeriod, 1); strings.Index(order, "b") > fairPeriod {
				t.Errorf("seed %d: %T kept one waiting for %d steps", seed, strategy, strings.Index(order, "b"))
			}
		}
	}
}
