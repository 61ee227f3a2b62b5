//go:build batonruntime

package hooks

import (
	"internal/abi"
	"internal/runtime/sys"
	"unsafe"

	"github.com/baton/baton/internal/core/channel"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/timer"
)

// The timers of a synctest bubble follow its clock, and stay the host's. All
// others are baton's.

// Sleep serves time.Sleep, and reports whether it has.
func Sleep(d int64) bool {
	self := sched.Current()
	if d <= 0 || !self.Running() || getg().bubble != nil {
		return false
	}
	self.Sleep(d)
	return true
}

// A userTimer is a time.Timer or a time.Ticker.
type userTimer struct {
	// Package time sees these two.
	c    unsafe.Pointer
	init bool

	ours  bool // lies in the padding of the host's timeTimer
	timer timer.Timer
	f     func(arg any, seq uintptr, late int64)
	arg   any
	ch    *channel.Chan // nil if f starts a goroutine, or with GODEBUG=asynctimerchan
}

// ServesNewTimer reports whether baton serves the caller's new timers.
func ServesNewTimer() bool { return Booted() && getg().bubble == nil }

// ServesTimer reports whether t came from NewTimer.
func ServesTimer(t *timeTimer) bool { return (*userTimer)(unsafe.Pointer(t)).ours }

// NewTimer returns a timer that calls f(arg). If that sends, it is on c.
func NewTimer(when, period int64, f func(any, uintptr, int64), arg any, c *hchan) *timeTimer {
	if asyncTimers() {
		c = nil
	}
	t := &userTimer{init: true, ours: true, f: f, arg: arg, ch: chanOf(c)}
	t.timer.Action = t
	if c != nil {
		t.timer.Lazy, t.ch.Note.Clock = true, unsafe.Pointer(&t.timer)
	}
	ResetTimer((*timeTimer)(unsafe.Pointer(t)), when, period)
	return (*timeTimer)(unsafe.Pointer(t))
}

// ResetTimer serves Reset.
func ResetTimer(t *timeTimer, when, period int64) (pending bool) {
	if raceenabled {
		racerelease(unsafe.Pointer(t))
	}
	return (*userTimer)(unsafe.Pointer(t)).timer.Set(scheduler.Timers(sched.Current()), when, period)
}

// StopTimer serves Stop.
func StopTimer(t *timeTimer) (pending bool) { return (*userTimer)(unsafe.Pointer(t)).timer.Stop() }

// Fire calls t's function. To the race detector that follows the timer's Reset,
// and not whoever happens to run it.
func (t *userTimer) Fire(late int64) {
	gp := getg()
	if bubble := gp.bubble; bubble != nil { // a receiver in one has found t due; t's time is real
		gp.bubble = nil
		t.Fire(late)
		gp.bubble = bubble
		return
	}
	if !raceenabled {
		t.f(t.arg, 0, late)
		return
	}
	own, shared := gp.racectx, &gp.m.p.ptr().timers.raceCtx //nolint:staticcheck // only under the race detector is own used
	if *shared == 0 {
		*shared = racegostart(abi.FuncPCABIInternal((*timers).run) + sys.PCQuantum)
	}
	gp.racectx = *shared
	raceacquire(unsafe.Pointer(t))
	t.f(t.arg, 0, late)
	gp.racectx = own
}

// Retract takes back a time that has been sent and not received.
func (t *userTimer) Retract() bool { return t.ch != nil && drain(t.ch) }

func drain(ch *channel.Chan) bool { return ch.Recv(nil, false) == channel.Done }

// DrainBubbleTimer is Retract for a timer of the host's that feeds c.
func DrainBubbleTimer(c *hchan) bool { return drain(chanOf(c)) }

// BubbleClock returns a stand-in for c, for the host to attach its timer to.
func BubbleClock(c *hchan) *hchan {
	if c == nil || !Serves(c) {
		return c
	}
	note := &chanOf(c).Note
	standIn := &hchan{dataqsiz: 1, bubble: note.Bubble}
	note.Clock = unsafe.Pointer(standIn)
	return standIn
}

// clockOf returns the timer that feeds ch, or the stand-in that has it, or neither.
func clockOf(note *host.ChanNote) (*timer.Timer, *hchan) {
	if note.Bubble != nil {
		return nil, (*hchan)(note.Clock)
	}
	return (*timer.Timer)(note.Clock), nil
}

func pollClock(ch *channel.Chan) {
	if t, standIn := clockOf(&ch.Note); t != nil {
		t.Poll()
	} else if standIn != nil {
		standIn.timer.maybeRunChan(standIn)
	}
}

func watchClock(ch *channel.Chan) {
	if t, standIn := clockOf(&ch.Note); t != nil {
		t.Watch(scheduler.Timers(sched.Current()))
	} else if standIn != nil {
		blockTimerChan(standIn)
	}
}

func unwatchClock(ch *channel.Chan) {
	if t, standIn := clockOf(&ch.Note); t != nil {
		t.Unwatch()
	} else if standIn != nil {
		unblockTimerChan(standIn)
	}
}
