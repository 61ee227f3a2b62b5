package soak

import (
	"math/rand/v2"
	"runtime"
)

// tree spawns and joins a tree of Gs, some of which panic, beside Gs that end abruptly.
func (s *Soak) tree() {
	quitters := s.start(upTo(4), func(int) {
		if rand.N(4) == 0 {
			runtime.LockOSThread() // the thread ends with the G
		}
		s.disturbed(2, func() {})
		if rand.N(2) == 0 {
			runtime.Goexit()
		}
	})
	leaves := upTo(1024)
	if got := s.countLeaves(leaves, rarity()); got != leaves {
		fail("a tree of %d leaves counted %d", leaves, got)
	}
	quitters.Wait()
}

func (s *Soak) countLeaves(n, rarity int) (count int) {
	if n == 1 {
		s.disturbed(rarity, func() { count++ })
		return count
	}
	left, right := s.branch(n/2, rarity), s.branch(n-n/2, rarity)
	return left() + right()
}

// branch counts leaves in a new G, which returns the answer or panics with it.
func (s *Soak) branch(n, rarity int) (answer func() int) {
	panics := rand.N(rarity) == 0
	join := s.Spawn(func() *Message {
		m := newMessage(0, s.countLeaves(n, rarity))
		if panics {
			panic(m)
		}
		return m
	})
	return func() int {
		var m *Message
		if thrown := panicOf(func() { m = join() }); (thrown != nil) != panics {
			fail("a G's panicking was %t, but its join's was not", panics)
		} else if panics {
			m = thrown
		}
		m.verify()
		return m.number
	}
}
