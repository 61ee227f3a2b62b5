package strategy

// A Kind is a way to search.
type Kind uint8

// The Kinds. Replay tokens hold these numbers.
const (
	KindReplay Kind = iota
	KindPortfolio
	KindPOS
	KindPCT
	KindWalk
	KindExhaustive
)

// Random returns a Strategy of one of the seeded Kinds, for runs of about length steps.
func Random(kind Kind, seed uint64, length int) Strategy {
	// By remainders, so that each share of consecutive seeds is spread evenly.
	if kind == KindPortfolio {
		kind = [...]Kind{KindPCT, KindPOS, KindPCT, KindPOS, KindPCT, KindPCT, KindPOS, KindPCT, KindWalk, KindPCT}[seed%10]
	}
	if kind == KindPCT {
		return newPCT(seed, max(length, 1))
	}
	return &pos{seed: Mix(seed, 1), walk: kind == KindWalk}
}

// pos is partial-order sampling (Yuan, Yang and Gu, 2018). Each step gets a random
// priority, and the highest goes first. Steps that race with it then draw again.
// If all do, that is a random walk.
type pos struct {
	seed uint64
	walk bool
}

// With more Actors than this runnable, none draws again.
const mostRedrawn = 64

func (p *pos) Rank(a *Actor) uint64 {
	priority := Mix(p.seed, uint64(a.Key)<<32|uint64(a.Turns))
	if a.Waiting { // or a crowd that spins on a lock would keep its holder from running
		priority >>= 20
	}
	return priority
}

func (p *pos) Pick(s *Schedule, _ Point, usual *Actor) *Actor {
	set := &s.Runnable
	chosen := set.top()
	if s.fairTurn() || chosen.Yielding && chosen == s.last && chosen.priority%8 != 0 {
		chosen = usual
	}
	for a := set.first; a != nil && set.Len() <= mostRedrawn; a = a.next {
		if !a.Waiting && (p.walk || races(a, chosen)) {
			set.rerank(a, Mix(a.priority, 0))
		}
	}
	return chosen
}

func races(a, b *Actor) bool {
	return a.Object != 0 && b.Object != 0 && (!a.Reads || !b.Reads) && (a.Object == b.Object || a.Object == Several || b.Object == Several)
}

func (*pos) Choose(_ Point, _, usual int) int { return usual }

// pct is probabilistic concurrency testing (Burckhardt and others, 2010). Each Actor
// has a random priority, and the highest runs. At a few points, the one that runs
// drops below all others.
//
// Some of its schedules count only steps at places that are new for their Actor, so
// that a long loop does not hide what comes after it.
type pct struct {
	seed      uint64
	changes   []int // the counts at which an Actor drops
	count     int
	low, high uint64
	bySite    bool
	seen      [64]uint64 // a Bloom filter of Actors at Sites
	room      [3]int
}

func newPCT(seed uint64, length int) *pct {
	p := &pct{seed: Mix(seed, 2), low: 1 << 61, high: 3 << 62}
	p.changes = p.room[:[...]int{0, 1, 1, 1, 1, 1, 2, 2, 2, 3}[Mix(seed, 3)%10]]
	if p.bySite = seed%5 == 0; p.bySite {
		length = min(length, 8<<(Mix(seed, 5)%5))
	}
	for i := range p.changes {
		fraction := Mix(seed, uint64(6+i))
		if i == 0 { // consecutive seeds spread this one evenly
			fraction = seed * 0x9e3779b97f4a7c15
		}
		p.changes[i] = 1 + int(fraction>>32*uint64(length)>>32)
	}
	return p
}

func (p *pct) Rank(a *Actor) uint64 {
	if a.rankedBy != p.seed {
		a.rankedBy, a.priority = p.seed, 1<<62+Mix(p.seed, uint64(a.Key))>>1
	}
	return a.priority
}

func (p *pct) Pick(s *Schedule, _ Point, usual *Actor) *Actor {
	set := &s.Runnable
	switch {
	case s.fairTurn():
		p.high++
		set.rerank(usual, p.high)
	case s.last.Yielding && s.last.Runnable():
		p.drop(set, s.last)
	}
	if p.counts(set.top()) {
		p.count++
		for _, at := range p.changes {
			if at == p.count {
				p.drop(set, set.top())
			}
		}
	}
	return set.top()
}

func (p *pct) drop(set *Set, a *Actor) {
	p.low--
	set.rerank(a, p.low)
}

func (p *pct) counts(a *Actor) bool {
	if !p.bySite {
		return true
	}
	bit := Mix(uint64(a.Key), uint64(a.Site)) % (64 * 64)
	fresh := p.seen[bit/64]&(1<<(bit%64)) == 0
	p.seen[bit/64] |= 1 << (bit % 64)
	return fresh
}

func (*pct) Choose(_ Point, _, usual int) int { return usual }
