//go:build batonsearch

package selfcheck

import (
	"context"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/baton/baton"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/selfcheck/rig"
)

func TestMain(m *testing.M) {
	if !host.Calibrate() {
		panic("these run only on the copy that conformance/selfcheck_test.go makes")
	}
	time.Sleep(time.Millisecond) // for the goroutine that Calibrate has watched
	os.Exit(m.Run())
}

// A world is a Runtime, and the functions that a scenario has started.
type world struct {
	*testing.T
	rt      *baton.Runtime
	s       *sched.Scheduler
	gate    chan struct{} // closed as the search begins
	runs    []int         // how often each function has returned
	threads int           // of the process, before
}

// Virtual time passes only while every thread waits. So if a scenario is not over by the
// time of sysmon's first look, a wake-up was lost, even if sysmon would make up for it.
const beforeSysmon = sched.SysmonPeriod * 9 / 10

// newWorld returns a world whose Ps are idle. Nothing is searched before world.search.
func newWorld(t *testing.T, procs int) *world {
	runtime.BatonPause(true)
	w := &world{T: t, threads: runtime.NumGoroutine(), rt: baton.New(baton.Config{Procs: procs}), gate: make(chan struct{})}
	w.spawn(func() { w.s = sched.Current().Scheduler() })
	w.settle()
	return w
}

// settle waits until sysmon has exited.
func (w *world) settle() { time.Sleep(20 * time.Millisecond) }

// once returns f, which must now be run exactly once.
func (w *world) once(f func()) func() {
	i := len(w.runs)
	w.runs = append(w.runs, 0)
	return func() { f(); w.runs[i]++ }
}

// spawn starts a G.
func (w *world) spawn(f func()) { w.want("Go", w.rt.Go(w.once(f)) == nil) }

// onP starts a G that holds a P of its own, and calls f as the search begins.
func (w *world) onP(f func()) {
	started := make(chan struct{})
	w.spawn(func() { close(started); <-w.gate; f() })
	<-started
	time.Sleep(time.Microsecond) // for Ms that spin
}

// outside starts a plain goroutine that calls f as the search begins.
func (w *world) outside(f func()) {
	go w.once(func() { <-w.gate; f() })()
	time.Sleep(time.Microsecond)
}

// parked starts a G, and waits until it has stopped.
func (w *world) parked(f func()) {
	w.spawn(f)
	w.settle()
}

// search calls f, which may be nil, and tries the schedules from there until all threads wait.
func (w *world) search(f func()) {
	rig.Reset()
	close(w.gate)
	runtime.BatonPause(false)
	if f != nil {
		f()
	}
	time.Sleep(beforeSysmon)
	runtime.BatonPause(true)
	for i, n := range w.runs {
		if n != 1 {
			w.Fatalf("function %d has returned %d times", i, n)
		}
	}
	w.want("Shutdown", w.rt.Shutdown(context.Background()) == nil)
	w.s.WakeBy(1) // as would a spawner that was held up after it had queued its G
	w.settle()
	w.want("no goroutine is left", runtime.NumGoroutine() == w.threads)
}

func (w *world) want(what string, holds bool) {
	if w.Helper(); !holds {
		w.Error("this does not hold:", what)
	}
}

// A signal is a wait that the scheduler cannot see: a G keeps its P meanwhile.
type signal chan struct{}

func (s signal) raise() { close(s) }
func (s signal) await() { <-s }

func nothing() {}
