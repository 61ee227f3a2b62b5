package model

import (
	"testing"
	"time"

	"github.com/baton/baton/stress/internal/api"
	"github.com/baton/baton/stress/internal/history"
)

// These tests run Programs on channels and locks that have been tampered with.

type channelOfInt = api.Chan[int]

// tampered is an API whose channels or RWMutexes are wrapped.
type tampered struct {
	api.API[int]
	channel func(channelOfInt) channelOfInt
	lock    func(api.RWMutex) api.RWMutex
}

func (a tampered) NewChan(n int) channelOfInt {
	if a.channel == nil {
		return a.API.NewChan(n)
	}
	return a.channel(a.API.NewChan(n))
}

func (a tampered) NewRWMutex() api.RWMutex {
	if a.lock == nil {
		return a.API.NewRWMutex()
	}
	return a.lock(a.API.NewRWMutex())
}

type (
	losing     struct{ channelOfInt }
	doubling   struct{ channelOfInt }
	reordering struct{ channelOfInt }
	shy        struct{ channelOfInt }
	silent     struct{ channelOfInt }
	slow       struct{ channelOfInt }
	shared     struct{ api.RWMutex }
	stuck      struct{ api.RWMutex }
)

func (losing) Send(int)      {}
func (shy) TrySend(int) bool { return false }
func (silent) Close()        {}
func (l shared) Lock()       { l.RLock() }
func (stuck) Unlock()        {}

func (c doubling) Send(v int) {
	c.channelOfInt.Send(v)
	c.TrySend(v)
}

func (c reordering) Send(v int) {
	older, _, ready := c.TryRecv()
	if c.channelOfInt.Send(v); ready {
		c.channelOfInt.Send(older)
	}
}

// Send sleeps, and then computes, for many times the interval at which a rest is looked for.
func (c slow) Send(v int) {
	time.Sleep(20 * time.Millisecond)
	for start := time.Now(); time.Since(start) < 20*time.Millisecond; {
	}
	c.channelOfInt.Send(v)
}

// allowsRun runs each Script as a Round.
func allowsRun(a api.API[int], scripts ...history.Script) bool {
	p := history.Program{Capacities: capacities}
	for _, script := range scripts {
		p.Rounds = append(p.Rounds, history.Round{script})
	}
	return Allows(history.Batch{Program: p, Runs: 1}.Run(a)[0])
}

func eachAPI(t *testing.T, test func(*testing.T, api.API[int])) {
	for _, name := range []string{"native", "library"} {
		t.Run(name, func(t *testing.T) { test(t, api.Named[int](name)) })
	}
}

func TestRejectsBrokenSubjects(t *testing.T) {
	buffering := []history.Script{{do(out(2, 7)), try(in(2)), do(out(2, 8)), do(out(2, 9)), do(in(2))}}
	for name, c := range map[string]struct {
		broken  tampered
		scripts []history.Script
	}{
		"a value is lost":      {tampered{channel: func(c channelOfInt) channelOfInt { return losing{c} }}, buffering},
		"a value is doubled":   {tampered{channel: func(c channelOfInt) channelOfInt { return doubling{c} }}, buffering},
		"values are reordered": {tampered{channel: func(c channelOfInt) channelOfInt { return reordering{c} }}, buffering},
		"default is taken beside a parked partner": {
			tampered{channel: func(c channelOfInt) channelOfInt { return shy{c} }},
			[]history.Script{{do(in(0))}, {try(out(0, 7))}},
		},
		"close wakes nobody": {
			tampered{channel: func(c channelOfInt) channelOfInt { return silent{c} }},
			[]history.Script{{do(in(0))}, {closing(0)}},
		},
		"a lock has two holders": {
			tampered{lock: func(l api.RWMutex) api.RWMutex { return shared{l} }},
			[]history.Script{{wlock}, {wlock}},
		},
		"unlock wakes nobody": {
			tampered{lock: func(l api.RWMutex) api.RWMutex { return stuck{l} }},
			[]history.Script{{wlock, wlock}, {unlock}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			eachAPI(t, func(t *testing.T, a api.API[int]) {
				if !allowsRun(a, c.scripts...) {
					t.Error("rejected the sound subject")
				}
				if c.broken.API = a; allowsRun(c.broken, c.scripts...) {
					t.Error("allowed the broken subject")
				}
			})
		})
	}
}

func TestSlowIsNotBlocked(t *testing.T) {
	eachAPI(t, func(t *testing.T, a api.API[int]) {
		a = tampered{API: a, channel: func(c channelOfInt) channelOfInt { return slow{c} }}
		if !allowsRun(a, history.Script{do(in(0))}, history.Script{do(out(0, 7))}) {
			t.Error("took a slow send for one that is blocked")
		}
	})
}
