//go:build !batonruntime

package host

import (
	"iter"
	"runtime"
)

// A Context is a goroutine that the core can stop and resume.
type Context struct {
	g     *goroutine
	seat  *seat    // where it waits for a Switch; nil while it runs or is suspended
	from  *Context // who last switched to it
	Task  Task     // what a carrier is to Run
	wakes uint32   // the semaphore on which it is suspended
}

// A seat is one iter.Pull pair, used as a place for a goroutine to wait in. A
// seat always holds exactly one: calling next and yield in turn, from any
// goroutine, trades places with it. That rests on how iter.Pull is built, not
// on its documentation, and a test pins it.
type seat struct {
	next    func() (struct{}, bool)
	yield   func(struct{}) bool
	vacated uint32 // a semaphore: see Dismiss
	inNext  bool   // the occupant called next, so yield is due
}

func (s *seat) swap() {
	if s.inNext = !s.inNext; s.inNext {
		s.next()
	} else {
		s.yield(struct{}{})
	}
}

// WakesSeated is false because Wake cannot resume a seated Context.
const WakesSeated = false

// CanSwitch reports whether the running Context c may call Switch. The runtime
// refuses that to a goroutine that is locked to its thread.
func (c *Context) CanSwitch() bool { return !c.g.locked() }

// Seated reports whether the stopped Context c is resumed by Switch, not Wake.
func (c *Context) Seated() bool { return c.seat != nil }

// Switch stops from, the caller, and resumes to on the same thread. That thread
// then calls settle(from).
func Switch(from, to *Context, _ Reason, settle func(*Context)) {
	s := to.seat
	from.seat, to.seat, to.from = s, nil, from
	s.swap()
	from.arrive(settle)
}

func (c *Context) arrive(settle func(*Context)) {
	if from := c.from; from != nil {
		c.from = nil
		settle(from)
		return
	}
	// A stand-in has taken c's seat: see Dismiss.
	semrelease(&c.seat.vacated, false, 0)
	c.seat = nil
}

// Suspend calls settle(c) and stops c, the caller, until Wake.
//
//go:norace
func Suspend(c *Context, _ Reason, settle func(*Context)) {
	settle(c)
	semacquire(&c.wakes)
}

// Wake resumes a suspended Context.
//
//go:norace
func Wake(c *Context) { semrelease(&c.wakes, false, 0) }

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
		s.next, _ = iter.Pull(func(yield func(struct{}) bool) {
			s.yield = yield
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
