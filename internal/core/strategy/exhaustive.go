package strategy

import "github.com/baton/baton/internal/core/host"

// Exhaustive walks the tree of all schedules, depth first, up to a bound on
// preemptions. To run another Actor than the usual after a yield counts as one.
type Exhaustive struct {
	Bound  int
	Path   []uint32 // the answer at each decision; zero is the usual one
	Pruned bool     // the bound has ruled out some schedule

	answers []uint32 // how many each decision of this schedule had
	spent   int
}

// Advance moves on to the next schedule, and reports whether there is one.
func (e *Exhaustive) Advance() bool {
	n := len(e.answers)
	for n > 0 && e.Path[n-1]+1 >= e.answers[n-1] {
		n--
	}
	if e.Path, e.answers, e.spent = e.Path[:n], e.answers[:0], 0; n > 0 {
		e.Path[n-1]++
	}
	return n > 0
}

func (e *Exhaustive) decide(n int) int {
	depth := len(e.answers)
	if e.answers = host.Append(e.answers, uint32(n)); depth == len(e.Path) {
		e.Path = host.Append(e.Path, 0)
	}
	return int(e.Path[depth]) % n
}

// Rank implements Strategy.
func (*Exhaustive) Rank(*Actor) uint64 { return 0 }

// Pick implements Strategy.
func (e *Exhaustive) Pick(s *Schedule, _ Point, usual *Actor) *Actor {
	costs := s.last.Runnable()
	if costs && e.spent == e.Bound {
		e.Pruned = true
		return usual
	}
	answer := e.decide(s.Runnable.Len())
	if answer == 0 {
		return usual
	}
	if costs {
		e.spent++
	}
	for a := s.Runnable.first; ; a = a.next {
		if a != usual {
			if answer--; answer == 0 {
				return a
			}
		}
	}
}

// Choose implements Strategy.
func (e *Exhaustive) Choose(_ Point, n, usual int) int { return (usual + e.decide(n)) % n }
