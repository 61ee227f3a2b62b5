package channel

import (
	"math/bits"
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Case is one case of a select. With an Extra of no size, it has the layout of
// the cases that the compiler builds.
type Case[X any] struct {
	Extra X
	Port  Port
	Value unsafe.Pointer // what to send, or where to receive: then it may be nil
}

// A Port is a channel and a direction. The zero Port is never ready.
type Port struct{ p unsafe.Pointer } // the Chan, plus one byte for sending

// RecvPort returns the Port that receives from c, which may be nil.
func (c *Chan) RecvPort() Port { return Port{unsafe.Pointer(c)} }

// SendPort returns the Port that sends on c, which may be nil.
func (c *Chan) SendPort() Port {
	if c == nil {
		return Port{}
	}
	return Port{unsafe.Add(unsafe.Pointer(c), 1)}
}

// Sends reports whether p is a Port for sending.
func (p Port) Sends() bool { return uintptr(p.p)&1 != 0 }

// Chan returns the channel of p.
func (p Port) Chan() *Chan { return (*Chan)(unsafe.Pointer(uintptr(p.p) &^ 1)) }

// flag returns canSend or canRecv, whichever p needs.
func (p Port) flag() uint32 { return canRecv << (uintptr(p.p) & 1) }

// Indices that stand for no case.
const (
	None  = -1 // nothing was ready
	Rival = -2 // the lot fell on one of Poll's rivals
	Alarm = -3 // Wait's alarm had a value
)

// InOrder stands in for a number of rivals, to have the first case that is ready chosen.
const InOrder = -1

// Poll performs one of the cases that are ready, and returns its index. They, and
// rivals other things that are ready, are all equally likely. It returns None only
// if there was one moment at which no case was ready. A send on a closed channel
// is ready, and panics.
//
//go:norace
func Poll[X any](cases []Case[X], rivals int) (index int, r Result) {
	if host.Race {
		self := enterRace()
		index, r = poll(self, cases, rivals, true)
		return index, leaveRace(self, receivedFrom(cases, index), r)
	}
	return poll(nil, cases, rivals, true)
}

// Wait is Poll for a caller that parks until a case is ready. If alarm is not
// nil, a receive from it is one more case. rivals is zero or InOrder.
//
//go:norace
func Wait[X any](cases []Case[X], alarm *Case[X], rivals int) (index int, r Result) {
	var self *sched.G
	if host.Race {
		self = enterRace()
	}
	for index = None; index == None; {
		if index, r = poll(self, cases, rivals, false); index == None {
			index, r = park(self, cases, alarm)
		}
	}
	if host.Race {
		leaveRace(self, receivedFrom(cases, index), r)
	}
	return index, r
}

//go:norace
func receivedFrom[X any](cases []Case[X], index int) *Chan {
	if index < 0 || cases[index].Port.Sends() {
		return nil
	}
	return cases[index].Port.Chan()
}

// poll locks only the channel that it picks. Unless exact, None is only a hint.
//
//go:norace
func poll[X any](self *sched.G, cases []Case[X], rivals int, exact bool) (int, Result) {
	for {
		index := draw(cases, rivals)
		switch {
		case index >= 0:
			if r := cases[index].Port.try(self, cases[index].Value); r != WouldBlock {
				return index, r
			}
		case index == Rival || !exact || noneReady(cases):
			return index, WouldBlock
		}
	}
}

//go:norace
func (p Port) try(self *sched.G, value unsafe.Pointer) Result {
	if p.Sends() {
		return p.Chan().send(self, value, false)
	}
	return p.Chan().recv(self, value, false)
}

// draw picks at random among the cases that look ready and the rivals.
//
//go:norace
func draw[X any](cases []Case[X], rivals int) int {
	if rivals == InOrder {
		return firstReady(cases)
	}
	index, seen := None, rivals
	if rivals > 0 {
		index = Rival
	}
	for first := 0; first < len(cases); first += 64 {
		var ready uint64
		for i, k := range cases[first:min(first+64, len(cases))] {
			if c := k.Port.Chan(); c != nil && c.state.Load()&k.Port.flag() != 0 {
				ready |= 1 << (i & 63)
			}
		}
		n, lot := bits.OnesCount64(ready), 0
		if seen += n; seen > 1 && n > 0 {
			lot = host.Choose(seen)
		}
		if lot < n {
			for ; lot > 0; lot-- {
				ready &= ready - 1
			}
			index = first + bits.TrailingZeros64(ready)
		}
	}
	return index
}

// firstReady returns a case that looks ready while, after that look, none before it does.
// So one that became ready earlier is never passed over.
//
//go:norace
func firstReady[X any](cases []Case[X]) int {
	index := None
	for i := 0; i < len(cases); i++ {
		if c := cases[i].Port.Chan(); c != nil && c.settledState()&cases[i].Port.flag() != 0 {
			index, cases, i = i, cases[:i], -1
		}
	}
	return index
}

// noneReady looks at the cases twice. If none is ready either time and no flags
// have changed, none was ready between the two looks.
//
//go:norace
func noneReady[X any](cases []Case[X]) bool {
	var sums [2]uint32
	for look := range sums {
		for i := range cases {
			if c := cases[i].Port.Chan(); c != nil {
				state := c.settledState()
				if state&cases[i].Port.flag() != 0 {
					return false
				}
				sums[look] += state
			}
		}
	}
	return sums[0] == sums[1]
}
