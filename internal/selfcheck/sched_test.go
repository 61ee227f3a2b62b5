//go:build batonsearch

package selfcheck

import (
	"context"
	"runtime"
	"testing"
	"time"

	"github.com/baton/baton"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/timer"
)

func TestSpawnAsTheOnlyMRests(t *testing.T) {
	w, ran := newWorld(t, 1), make(signal)
	w.onP(ran.raise)
	w.search(func() { ran.await(); w.spawn(nothing) })
}

func TestSpawnWakesAnIdleP(t *testing.T) {
	w, ran := newWorld(t, 2), make(signal)
	w.onP(func() { baton.Go(w.once(ran.raise)); ran.await() })
	w.search(nil)
}

func TestSpawnAsAnotherMRests(t *testing.T) {
	w, ran := newWorld(t, 2), make(signal)
	w.onP(func() { baton.Go(w.once(ran.raise)); ran.await() })
	w.spawn(nothing)
	time.Sleep(400 * time.Microsecond) // the other P has napped, and will not again
	w.search(func() { w.spawn(nothing) })
}

func TestASpinnerPassesTheWatchOn(t *testing.T) {
	w, first, second := newWorld(t, 2), make(signal), make(signal)
	w.search(func() {
		w.spawn(func() { first.raise(); second.await() })
		w.spawn(func() { second.raise(); first.await() })
	})
}

func TestRunnextIsNotStranded(t *testing.T) {
	w, c, ran := newWorld(t, 2), baton.NewChan[int](0), make(signal)
	w.parked(func() { c.Recv(); ran.raise() })
	w.onP(func() { c.Send(1); ran.await() })
	w.search(nil)
}

func TestAThiefMeetsTheOwner(t *testing.T) {
	w, a, b := newWorld(t, 2), baton.NewChan[int](0), baton.NewChan[int](0)
	w.parked(func() { a.Recv(); b.Send(1) })
	w.onP(func() { a.Send(1); b.Recv() })
	w.search(nil)
}

func TestTasksOverflow(t *testing.T) {
	w := newWorld(t, 2)
	w.onP(func() {
		for range 3 {
			baton.Go(w.once(nothing))
		}
	})
	w.search(nil)
}

func TestStartedGsOverflow(t *testing.T) {
	w, c := newWorld(t, 2), baton.NewChan[int](0)
	for range 4 {
		w.parked(func() { c.Recv() })
	}
	w.onP(c.Close)
	w.search(nil)
}

func TestAnEarlierTimerWakesTheSentry(t *testing.T) {
	w, c := newWorld(t, 2), baton.NewChan[int](0)
	w.parked(func() { baton.Select(c.RecvCase(nil, nil), baton.TimeoutCase(time.Hour)) })
	w.onP(func() { baton.Sleep(200 * time.Microsecond); c.Close() })
	w.search(nil)
}

func TestSpawnAsTheSentryLiesDown(t *testing.T) {
	w, c := newWorld(t, 1), baton.NewChan[int](0)
	w.onP(func() { baton.Select(c.RecvCase(nil, nil), baton.TimeoutCase(time.Hour)) })
	w.search(func() { w.spawn(c.Close) })
}

func TestATimerBehindALongRunner(t *testing.T) {
	w, woke := newWorld(t, 2), make(signal)
	w.onP(func() { baton.Go(w.once(woke.await)); baton.Sleep(200 * time.Microsecond); woke.raise() })
	w.search(nil)
}

func (s signal) Fire(int64)  { s.raise() }
func (signal) Retract() bool { return false }

func TestATimerIsSetAsTheOnlyMRests(t *testing.T) {
	w, fired := newWorld(t, 1), make(signal)
	w.onP(nothing)
	w.outside(fired.await)
	w.search(func() { (&timer.Timer{Action: fired}).Set(w.s.Timers(nil), host.After(200*host.Microsecond), 0) })
}

func TestBlockHandsThePOn(t *testing.T) {
	w, ran := newWorld(t, 1), make(signal)
	w.onP(func() { baton.Go(w.once(ran.raise)); baton.Block(ran.await) })
	w.search(nil)
}

func TestSpawnDuringAHandoff(t *testing.T) {
	w, ran := newWorld(t, 1), make(signal)
	w.onP(func() { baton.Block(ran.await) })
	w.search(func() { w.spawn(ran.raise) })
}

// To this copy's sysmon, a G that is between two steps looks blocked.
func TestSysmonRetakesAtAnyMoment(t *testing.T) {
	w, a, b := newWorld(t, 1), baton.NewChan[int](0), baton.NewChan[int](0)
	w.parked(func() { a.Recv(); b.Send(1) })
	w.onP(func() { a.Send(1); b.Recv() })
	w.search(func() { w.s.Inspect(host.Now()); w.s.Tend() })
}

func TestAPIsRetiredInUse(t *testing.T) {
	w := newWorld(t, 2)
	w.onP(nothing)
	w.onP(func() { baton.Go(w.once(nothing)); baton.Block(nothing) })
	w.search(func() { w.s.SetProcs(1) })
}

func TestGoexitHarmsNoOtherG(t *testing.T) {
	w, c := newWorld(t, 1), baton.NewChan[int](0)
	w.onP(func() {
		baton.Go(func() { defer c.Close(); runtime.Goexit() })
		c.Recv()
	})
	w.search(func() { w.spawn(nothing) })
}

func TestGoRacesShutdown(t *testing.T) {
	w := newWorld(t, 1)
	var accepted, ran, ranInTime bool
	w.outside(func() { accepted = w.rt.Go(func() { ran = true }) == nil })
	w.search(func() { w.want("Shutdown", w.rt.Shutdown(context.Background()) == nil); ranInTime = ran })
	w.want("what was accepted ran before Shutdown returned", accepted == ranInTime && accepted == ran)
}
