package baton

import (
	"runtime"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A branch is the second call of a Fork, while another G may take it.
type branch[A, R any] struct {
	f      func(A) R
	arg    A
	result R
	ending ending
}

// Run implements host.Job.
func (b *branch[A, R]) Run(func()) {
	defer func() {
		if b.f != nil {
			b.ending.failure = fail(b, recover())
		}
		b.ending.done.Done()
	}()
	b.result = b.f(b.arg)
	b.f = nil
}

// Fork returns f(a) and f(b). The caller makes the first call, and then the second too,
// unless an idle processor has taken that meanwhile. Called from a G, with a function
// that is no closure, it allocates nothing unless that happens; in a Class, in a
// Runtime, or under the baton command, a few of the calls become Gs in any case. The calls
// must not wait for each other.
//
// A panic or a [runtime.Goexit] in either call continues in the caller, once the other
// call has ended or is sure never to start.
func Fork[A, R any](f func(A) R, a, b A) (first, second R) {
	if f == nil {
		panic("baton: Fork of a nil function")
	}
	if self := sched.Current(); offers(self) < enoughOffers {
		return offer(self, f, a, b)
	}
	return f(a), f(b)
}

// With so many calls on offer, which are older and so larger, thieves need no more.
const enoughOffers = 3

func offer[A, R any](self *sched.G, f func(A) R, a, b A) (first, second R) {
	var cell *sched.Waiter // the G's cache of these serves for branches too
	var other *branch[A, R]
	if self.Scheduled() {
		cell = self.Waiter(host.TypeFor[branch[A, R]]())
		other = (*branch[A, R])(cell.Cell)
	} else {
		other = new(branch[A, R])
	}
	other.f, other.arg = f, b
	presetOne(&other.ending.done)
	startFrom(self, other, nil)

	joined := false
	defer func() {
		if !joined && (cell == nil || !self.Unspawn(other)) {
			other.ending.done.Wait()
			other.ending.forgive()
		}
	}()
	first = f(a)
	if joined = true; cell != nil && self.Unspawn(other) {
		*other = branch[A, R]{}
		cell.Release()
		return first, f(b)
	}
	// The cell is not reused, as its last user may still be in Done.
	other.ending.done.Wait()
	other.ending.resurface()
	return first, other.result
}

// For calls body with each number from start up to but not including end, in parallel, and
// returns when all calls have. It splits the range only as idle processors take parts of
// it, so the calls must not wait for each other. Panics are as in [Fork].
func For(start, end int, body func(i int)) {
	if body == nil {
		panic("baton: For of a nil function")
	}
	whole := span{start, end, 8 * runtime.GOMAXPROCS(0), body}
	if self := sched.Current(); !self.Scheduled() && scheduler() != nil && start < end {
		Spawn(whole.run).Join()
	} else {
		whole.run()
	}
}

type span struct {
	start, end int
	parts      int // into how many to split it, where there is no telling what others need
	body       func(int)
}

func (s span) run() (_ struct{}) {
	self := sched.Current()
	local := self.Scheduled() && self.Class() == nil && self.Scheduler().Owner == nil
	for ; s.start < s.end; s.start++ {
		if half := int(uint(s.end-s.start) / 2); half > 0 && (local && self.Offers() == 0 || !local && s.parts > 1) {
			Fork(span.run, span{s.start, s.start + half, s.parts / 2, s.body}, span{s.start + half, s.end, s.parts / 2, s.body})
			break
		}
		s.body(s.start)
	}
	return
}
