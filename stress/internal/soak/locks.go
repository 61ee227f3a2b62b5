package soak

import (
	"math/rand/v2"
	"sync/atomic"

	"github.com/baton/baton/stress/internal/api"
)

// A guarded is a count that is odd only while a writer holds its lock.
type guarded struct {
	lock   api.Mutex
	count  int
	writes atomic.Int64
}

// locks has Gs fight for a Mutex and an RWMutex, and be disturbed while they hold them.
func (s *Soak) locks() {
	rw := s.NewRWMutex()
	plain, shared := &guarded{lock: s.NewMutex()}, &guarded{lock: rw}
	rarity := rarity()
	linger := func() { s.disturbed(rarity, func() {}) }
	s.together(upTo(16), func(int) {
		for range upTo(100) {
			s.disturbed(rarity, func() {
				switch rand.N(3) {
				case 0:
					plain.write(linger)
				case 1:
					shared.write(linger)
				case 2:
					shared.read(rw, linger)
				}
			})
		}
	})
	for _, g := range []*guarded{plain, shared} {
		if writes := g.writes.Load(); int64(g.count) != 2*writes {
			fail("%d writes under a lock counted to %d", writes, g.count)
		}
	}
}

func (g *guarded) write(linger func()) {
	if rand.N(4) != 0 || !g.lock.TryLock() {
		g.lock.Lock()
	}
	defer g.lock.Unlock()
	if g.count++; g.count%2 == 0 {
		fail("two writers hold a lock")
	}
	linger()
	g.count++
	g.writes.Add(1)
}

func (g *guarded) read(lock api.RWMutex, linger func()) {
	if rand.N(4) != 0 || !lock.TryRLock() {
		lock.RLock()
	}
	defer lock.RUnlock()
	before := g.count
	if linger(); before%2 != 0 || g.count != before {
		fail("a reader and a writer hold a lock")
	}
}
