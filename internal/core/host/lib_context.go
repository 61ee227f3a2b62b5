//go:build !batonruntime

package host

import (
	"iter"
	"runtime"
	"sync"
	"unsafe"
)

// A Context is a goroutine that the core can stop and resume.
type Context struct {
	g      *goroutine
	seat   *seat    // where it waits for a Switch; nil while it runs or is suspended
	from   *Context // who last switched to it
	Task   Task     // what a carrier is to Run
	wakes  uint32   // the semaphore on which it is suspended
	number uint32   // see Number

	durable *sync.Cond // what it is suspended on instead, in a bubble; set before settle
}

// A seat is one iter.Pull pair, used as a place for a goroutine to wait in. A
// seat always holds exactly one: calling next and yield in turn, from any
// goroutine, trades places with it. That rests on how iter.Pull is built, not
// on its documentation, and a test pins it.
type seat struct {
	calls   [2]func() bool // yield and next, which differ only by values of no size
	turn    uint8          // its lowest bit is the index of the call that the occupant made
	vacated uint32         // a semaphore: see Dismiss
}

// fill seats a new goroutine in s. When that is first resumed it calls body, which
// must begin with s.begin(yield).
func (s *seat) fill(body iter.Seq[struct{}]) {
	next, _ := iter.Pull(body)
	s.calls[1] = *(*func() bool)(unsafe.Pointer(&next))
}

func (s *seat) begin(yield func(struct{}) bool) { s.calls[0] = *(*func() bool)(unsafe.Pointer(&yield)) }

func (s *seat) swap() {
	s.turn++
	s.calls[s.turn&1]()
}

// WakesSeated is false because Wake cannot resume a seated Context.
const WakesSeated = false

// CanSwitch reports whether the running Context c may call Switch. The runtime
// refuses that to a goroutine that is locked to its thread.
func (c *Context) CanSwitch() bool { return !c.g.locked() }

// CanYield reports whether it is cheap for the running Context c to let other Gs run.
func (c *Context) CanYield() bool { return c.CanSwitch() }

// Seated reports whether the stopped Context c is resumed by Switch, not Wake.
func (c *Context) Seated() bool { return c.seat != nil }

// Aim prepares for from, the caller, to Switch to to.
func Aim(from, to *Context, _ Reason, _ func(*Context)) {
	s := to.seat
	from.seat, to.seat, to.from = s, nil, from
	s.turn++
	*from.g.recent() = to
}

// Switch stops c, the caller, and resumes the Context that it has aimed at.
func (c *Context) Switch() { c.seat.calls[c.seat.turn&1]() }

// Arrive must follow Switch. It settles the Context that has resumed c, if one has.
//
//go:norace
func (c *Context) Arrive(settle func(*Context)) {
	if from := c.from; from != nil {
		c.from = nil
		settle(from)
	}
}

// Suspend calls settle(c) and stops c, the caller, until Wake.
//
//go:norace
func Suspend(c *Context, why Reason, settle func(*Context)) {
	if why != Semaphore && InBubble() {
		suspendDurably(c, settle)
		return
	}
	settle(c)
	semacquire(&c.wakes)
}

// Wake resumes a suspended Context.
//
//go:norace
func Wake(c *Context) {
	if c.durable != nil {
		c.durable.Signal()
	} else {
		semrelease(&c.wakes, false, 0)
	}
}

// MarkRunnable notes that the stopped Context c now waits only for a P.
func (*Context) MarkRunnable() {}

// Blocked reports whether c, which the core believes to be running, waits in
// the host or the kernel. Any thread may ask.
func (c *Context) Blocked() bool {
	g := c.g
	if g == nil { // a new carrier, not yet switched to
		return false
	}
	s := g.status(statusWord)
	return s == statusWaiting || s == statusSyscall
}

// Interrupts is false because Interrupt does not work.
const Interrupts = false

// Interrupt asks the host to stop c at once, and reports whether it can.
func (*Context) Interrupt() bool { return false }

// ShedThread ends the thread that c, the caller, is locked to, if any, as the
// runtime does when a locked goroutine exits. It returns unlocked.
func (c *Context) ShedThread() {
	if c.g.locked() {
		shedThread()
	}
}

// A goroutine born in a seat must not exit while locked. So the caller trades
// places with a plain goroutine, which locks the thread and exits in its stead.
func shedThread() {
	var s seat
	seated, taken := make(chan struct{}), make(chan struct{})
	go func() {
		s.fill(func(yield func(struct{}) bool) {
			s.begin(yield)
			close(seated)
			<-taken // returning resumes the seat's occupant, the caller
		})
		s.swap()
		runtime.LockOSThread()
		procUnpin()
		close(taken)
	}()
	<-seated
	procPin() // nothing else may run on the thread while it is unlocked
	for g := getg(); g.locked(); {
		runtime.UnlockOSThread()
	}
	s.swap()
}
