//go:build !batonruntime

package sched

import (
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/runq"
)

// In the library, sysmon is a plain goroutine. It exits when no P is in use.
type sysmon struct {
	alive      bool        // guarded by idleState.lock
	briefCalls atomic.Bool // see G.Call
	follows    bool        // the number of Ps is GOMAXPROCS
}

// NewFollowing returns a Scheduler that keeps as many Ps as GOMAXPROCS says.
func NewFollowing() *Scheduler {
	s := New(runtime.GOMAXPROCS(0))
	s.sysmon.follows = true
	if text := os.Getenv("BATON_SCHEDTRACE"); ParseInterval(text) > 0 {
		go func(start int64) {
			for range time.Tick(time.Duration(ParseInterval(text))) {
				s.PrintQueues(host.Now() - start)
			}
		}(host.Now())
	} else if text != "" {
		print(BadInterval)
	}
	return s
}

const (
	// After this many rounds with no P in use, sysmon exits.
	sysmonLinger = 3
	// For this long after a G has blocked unseen, sysmon does not sleep.
	alertTime = 200 * host.Microsecond
)

// noteActivity is called under idleState.lock whenever that has changed.
func (m *sysmon) noteActivity(s *Scheduler) {
	if !m.alive && s.inUse() {
		m.alive = true
		s.program.Goroutines.Add(1)
		go s.monitor()
	}
}

// inUse reports whether any P is neither idle nor the sentry's. The caller holds
// idleState.lock.
func (s *Scheduler) inUse() bool {
	unused := len(s.idle.ps)
	if s.idle.sentry.posted {
		unused++
	}
	return unused < s.Procs()
}

func (s *Scheduler) monitor() {
	defer s.program.Goroutines.Add(-1)
	var alertUntil int64
	for quiet, streak := 0, 0; quiet < sysmonLinger || !s.dismissSysmon(); {
		if host.Now() < alertUntil {
			runtime.Gosched()
		} else {
			streak = 0
			time.Sleep(SysmonPeriod)
			if procs := runtime.GOMAXPROCS(0); s.sysmon.follows && procs != s.Procs() {
				s.SetProcs(procs)
			}
		}
		if recorder.On() && alertUntil < host.Now() {
			recorder.Flush()
		}
		active, tend := s.Inspect(host.Now())
		if quiet++; active {
			quiet = 0
		}
		if tend && s.Tend() > 0 {
			streak++
			s.launch(1 << min(streak, 12) / 4)
			alertUntil = host.Now() + alertTime
		}
	}
}

func (s *Scheduler) dismissSysmon() bool {
	s.idle.lock.Lock()
	defer s.idle.lock.Unlock()
	s.sysmon.alive = s.inUse()
	return !s.sysmon.alive
}

// launch starts up to n of the oldest Tasks as plain goroutines. When G after G
// blocks where the library cannot see, taking one P back at a time is too slow.
func (s *Scheduler) launch(n int) {
	var batch runq.Ring[host.Task]
	for n > 0 {
		s.global.lock.Lock()
		s.global.tasks.PopTo(&batch, n)
		s.global.lock.Unlock()
		for _, p := range s.allPs() {
			if batch.Len() == 0 && p.lock.Visit() {
				p.tasks.MoveTo(&batch, n)
				p.lock.Unlock()
			}
		}
		if batch.Len() == 0 {
			return
		}
		for ; batch.Len() > 0; n-- {
			if recorder.On() {
				(*P)(nil).record(event.HandedOff, event.StartedPlain, batch.At(0).Number(), 0)
			}
			host.Launch(batch.PopFront())
		}
	}
}
