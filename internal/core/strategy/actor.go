package strategy

import "github.com/baton/baton/internal/core/host"

// An Actor is a G as a Strategy sees it.
type Actor struct {
	// Key names it by its ancestry, so it is the same in every schedule.
	Key   uint32
	Turns uint32 // decisions made since it began, while it was the last to have run

	// These describe its next step.
	Object   uintptr // what the step acts on: nothing if zero, and several things if Several
	Site     uint32  // a hash of where it is
	Reads    bool    // it leaves Object as it is
	Yielding bool    // the Actor would rather that others ran
	Waiting  bool    // and it has been looking in vain for a while

	// An Optional Actor runs only if a Strategy goes out of its way.
	Optional bool

	priority   uint64
	ranked     bool   // priority is for its next step
	rankedBy   uint64 // the seed of the pct that set priority
	index      int    // in Set.heap, plus one; zero outside
	next, prev *Actor
}

// Several is the Object of a select.
const Several = 1

// Runnable reports whether a is in a Set.
func (a *Actor) Runnable() bool { return a.index != 0 }

// A Set holds the runnable Actors, both in order of arrival and by priority.
type Set struct {
	first, last *Actor
	heap        []*Actor
}

// Len returns the number of Actors.
func (s *Set) Len() int { return len(s.heap) }

// Oldest returns the Actor that has been runnable longest, or nil.
func (s *Set) Oldest() *Actor { return s.first }

// Younger returns the Actor that arrived after a, or nil.
func (a *Actor) Younger() *Actor { return a.next }

func (s *Set) add(a *Actor) {
	if a.prev = s.last; s.last == nil {
		s.first = a
	} else {
		s.last.next = a
	}
	s.last, s.heap = a, host.Append(s.heap, a)
	s.sift(len(s.heap)-1, a)
}

// Remove takes out a, which is in s.
func (s *Set) Remove(a *Actor) {
	before, after := &s.first, &s.last
	if a.prev != nil {
		before = &a.prev.next
	}
	if a.next != nil {
		after = &a.next.prev
	}
	*before, *after = a.next, a.prev
	n := len(s.heap) - 1
	moved := s.heap[n]
	s.heap[n], s.heap = nil, s.heap[:n]
	if moved != a {
		s.sift(a.index-1, moved)
	}
	a.index, a.next, a.prev = 0, nil, nil
}

func (s *Set) top() *Actor { return s.heap[0] }

func (s *Set) rerank(a *Actor, priority uint64) {
	if a.priority = priority; a.Runnable() {
		s.sift(a.index-1, a)
	}
}

// sift puts a into the heap, starting from a hole at i.
func (s *Set) sift(i int, a *Actor) {
	for h := s.heap; ; {
		from := 2*i + 1
		if from+1 < len(h) && h[from+1].priority > h[from].priority {
			from++
		}
		if parent := (i - 1) / 2; i > 0 && h[parent].priority < a.priority {
			from = parent
		} else if from >= len(h) || h[from].priority <= a.priority {
			h[i], a.index = a, i+1
			return
		}
		h[i], h[from].index = h[from], i+1
		i = from
	}
}
