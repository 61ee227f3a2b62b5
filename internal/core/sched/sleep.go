package sched

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/timer"
)

// A sleeper is the Timer of a G's Sleep, and its Action.
type sleeper struct {
	timer timer.Timer
	g     *G
}

// Fire ends the Sleep.
func (s *sleeper) Fire(int64) { s.g.Ready(Timer) }

// Retract has nothing to undo.
func (*sleeper) Retract() bool { return false }

// Sleep parks g, the caller, for at least d nanoseconds.
func (g *G) Sleep(d int64) {
	if g.sleeper == nil {
		g.sleeper = &sleeper{g: g}
		g.sleeper.timer.Action = g.sleeper
	}
	g.sleeper.timer.Set(g.s.Timers(g), host.After(d), 0)
	g.Park(host.Sleeping)
}

// Timers returns the Heap to which the caller, cur, should add a Timer. Any Heap
// would do; that of its own P is the least contended. cur may be nil.
func (s *Scheduler) Timers(cur *G) *timer.Heap {
	if cur != nil && cur.s == s && cur.p != nil {
		return &cur.p.Timers
	}
	return &s.allPs()[0].Timers
}
