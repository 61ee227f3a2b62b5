package baton

import (
	"context"
	"sync"
	"time"
	"unsafe"

	"github.com/baton/baton/internal/core/channel"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/timer"
)

// An alarm ends a Select that waits, for a timeout or a context: it sends the index
// of the case on a channel with room for one.
type alarm struct {
	rung    *Chan[int]
	rungFor int         // what was received from rung
	timeout int         // the index that the timer sends
	timer   timer.Timer // for a G
	native  *time.Timer // for a plain goroutine
}

func newAlarm() *alarm {
	a := &alarm{rung: NewChan[int](1)}
	a.timer.Action = a
	return a
}

// alarms holds none that a testing/synctest bubble has used: a native timer cannot change sides.
var alarms = sync.Pool{New: func() any { return newAlarm() }}

// Fire implements timer.Action.
func (a *alarm) Fire(int64) { a.rung.TrySend(a.timeout) }

// Retract implements timer.Action.
func (*alarm) Retract() bool { return false }

func (a *alarm) set(self *sched.G, d time.Duration) {
	switch {
	case self.Scheduled():
		a.timer.Set(self.Scheduler().Timers(self), host.After(int64(d)), 0)
	case a.native == nil:
		a.native = time.AfterFunc(d, func() { a.Fire(0) })
	default:
		a.native.Reset(d)
	}
}

// stop reports whether it was in time.
func (a *alarm) stop(self *sched.G) bool {
	if self.Scheduled() {
		return a.timer.Stop()
	}
	return a.native.Stop()
}

func waitWithAlarm(cases []Case, core []channel.Case[caseExtra], o others, order int) (index int, r channel.Result) {
	var a *alarm
	self, reusable := sched.Current(), !host.InBubble()
	if reusable {
		a = alarms.Get().(*alarm)
	} else {
		a = newAlarm()
	}
	if a.timeout = o.timeout; o.timeout != channel.None {
		a.set(self, time.Duration(core[o.timeout].Extra.kind))
	}
	var stops []func() bool
	rung := false
	defer func() { // a send panics if its channel is closed meanwhile
		for _, stop := range stops {
			reusable = stop() && reusable // else it may yet send
		}
		if fired := o.timeout != channel.None && !a.stop(self); reusable {
			if fired && !rung {
				a.rung.Recv()
			}
			alarms.Put(a)
		}
	}()
	for i := range cases {
		if core[i].Extra.kind == contextCase {
			stops = append(stops, context.AfterFunc(cases[i].context(), a.ringer(i)))
		}
	}

	index, r = channel.Wait(core, &channel.Case[caseExtra]{Port: a.rung.core.RecvPort(), Value: unsafe.Pointer(&a.rungFor)}, order)
	if rung = index == channel.Alarm; rung {
		index = a.rungFor
	}
	return index, r
}

func (a *alarm) ringer(index int) func() { return func() { a.rung.TrySend(index) } }
