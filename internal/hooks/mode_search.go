//go:build batonruntime && batonsearch

package hooks

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/strategy"
	"github.com/baton/baton/internal/search"
)

func newScheduler() *sched.Scheduler { return search.Boot() }

func beginMode() { search.Begin() }

// BatonMade is told of each new channel of the library.
func BatonMade(c unsafe.Pointer) { search.Made((*hchan)(c)) }

// A ChanStep is a step on the channels of some cases.
type ChanStep struct {
	one   *hchan
	cases []scase
	turns uint32
}

func (s *ChanStep) count() (turns uint32) {
	if s.one != nil {
		return chanOf(s.one).Turns()
	}
	for i := range s.cases {
		if ch := (*selectCase)(unsafe.Pointer(&s.cases[i])).Port.Chan(); ch != nil {
			turns += ch.Turns()
		}
	}
	return turns
}

// BeforeChan is called before op on c, which may be nil or the runtime's own.
func BeforeChan(op event.Op, c *hchan, block bool) (s ChanStep) {
	if Serves(c) {
		if !block {
			op = event.Try
		}
		search.Step(op, uintptr(unsafe.Pointer(c)))
		s.one = c
		s.turns = s.count()
	}
	return s
}

// BeforeSelect is called before a select with n cases.
func BeforeSelect(first *scase, n int, block bool) (s ChanStep) {
	if ServesSelect(first, n) {
		op := event.Select
		if !block {
			op = event.Try
		}
		search.Step(op, strategy.Several)
		s.cases = unsafe.Slice(first, n)
		s.turns = s.count()
	}
	return s
}

// After is deferred until the operation is over.
func (s ChanStep) After() {
	if s.count() != s.turns {
		search.Progress()
	}
	if s.one != nil || s.cases != nil {
		search.After()
	}
}
