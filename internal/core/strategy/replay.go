package strategy

// Replay follows a list of Deviations, sorted by [Point.Ordinal]. It passes over
// those that cannot be followed.
type Replay struct{ Deviations []Deviation }

func (r *Replay) find(at Point) (answer uint32, found bool) {
	for list := r.Deviations; len(list) > 0; {
		switch mid := len(list) / 2; {
		case list[mid].At == at:
			return list[mid].Answer, true
		case at.Ordinal() < list[mid].At.Ordinal():
			list = list[:mid]
		default:
			list = list[mid+1:]
		}
	}
	return 0, false
}

// Rank implements Strategy.
func (*Replay) Rank(*Actor) uint64 { return 0 }

// Pick implements Strategy.
func (r *Replay) Pick(s *Schedule, at Point, usual *Actor) *Actor {
	key, found := r.find(at)
	for a := s.Runnable.first; found && a != nil; a = a.next {
		if a.Key == key {
			return a
		}
	}
	return usual
}

// Choose implements Strategy.
func (r *Replay) Choose(at Point, n, usual int) int {
	if choice, found := r.find(at); found && choice < uint32(n) {
		return int(choice)
	}
	return usual
}
