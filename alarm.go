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

var alarms = sync.Pool{New: func() any {
	a := &alarm{rung: NewChan[int](1)}
	a.timer.Action = a
	return a
}}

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
	a, self := alarms.Get().(*alarm), sched.Current()
	if a.timeout = o.timeout; o.timeout != channel.None {
		a.set(self, time.Duration(core[o.timeout].Extra.kind))
	}
	var stops []func() bool
	for i := range cases {
		if core[i].Extra.kind == contextCase {
			stops = append(stops, context.AfterFunc(cases[i].context(), func() { a.rung.TrySend(i) }))
		}
	}

	index, r = channel.Wait(core, &channel.Case[caseExtra]{Port: a.rung.core.RecvPort(), Value: unsafe.Pointer(&a.rungFor)}, order)

	rungFor := a.rungFor
	quiet := true // nothing but the timer can ever send
	for _, stop := range stops {
		quiet = stop() && quiet
	}
	fired := o.timeout != channel.None && !a.stop(self)
	if quiet {
		if fired && index != channel.Alarm {
			a.rung.Recv()
		}
		alarms.Put(a)
	}
	if index == channel.Alarm {
		index = rungFor
	}
	return index, r
}
