//go:build (amd64 || arm64) && !race && !baton

package sched

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/runq"
)

// A rig is a Scheduler, and the Job of its Gs.
type rig struct {
	*Scheduler
	wg sync.WaitGroup
}

// newRig returns a rig whose sysmon never runs, so that only what is under test can
// let the test end.
func newRig(t *testing.T, procs int) *rig {
	if !host.Calibrate() {
		t.Fatal("no calibration")
	}
	r := &rig{Scheduler: New(procs)}
	r.sysmon.alive = true
	return r
}

func (r *rig) withSysmon() *rig {
	r.sysmon.alive = false
	return r
}

func (r *rig) Run(f func()) {
	defer r.wg.Done()
	f()
}

func (r *rig) spawn(f func(self *G)) {
	r.wg.Add(1)
	r.Spawn(Current(), host.NewTask(r, func() { f(Current()) }))
}

// run runs f as a G, and waits for all Gs.
func (r *rig) run(f func(self *G)) Stats {
	r.spawn(f)
	r.wg.Wait()
	return r.Stats()
}

// meet has n Gs each wait, by calling turn, until all have begun.
func (r *rig) meet(n int32, turn func(self *G)) Stats {
	var arrived atomic.Int32
	return r.run(func(*G) {
		for range n {
			r.spawn(func(self *G) {
				for arrived.Add(1); arrived.Load() < n; {
					turn(self)
				}
			})
		}
	})
}

func eventually(holds func() bool) {
	for !holds() {
		time.Sleep(time.Millisecond)
	}
}

func TestAReadiedGRunsBeforeThoseQueued(t *testing.T) {
	r := newRig(t, 1)
	var order []string
	stats := r.run(func(first *G) {
		r.spawn(func(*G) {
			r.spawn(func(*G) { order = append(order, "queued") })
			first.Ready(Other)
		})
		first.Park(host.Semaphore)
		order = append(order, "readied")
	})
	if !slices.Equal(order, []string{"readied", "queued"}) || stats.RunnextHits != 1 || stats.Parks != 1 {
		t.Errorf("order %q; %+v", order, stats)
	}
}

func TestReadyMayComeBeforePark(t *testing.T) {
	stats := newRig(t, 1).run(func(self *G) {
		self.Ready(Other)
		self.Park(host.Semaphore)
	})
	if stats.Parks != 0 {
		t.Errorf("%+v", stats)
	}
}

func TestGsThatDoNotBlockShareAStack(t *testing.T) {
	const n = 4 * runq.Size
	r := newRig(t, 1)
	stacks := map[*G]bool{}
	stats := r.run(func(*G) {
		for range n {
			r.spawn(func(self *G) { stacks[self] = true })
		}
	})
	if len(stacks) != 1 || stats.Reused != n || stats.GlobalPops < n-runq.Size {
		t.Errorf("%d stacks; %+v", len(stacks), stats)
	}
}

func TestFreeGsAreReusedAndThenDismissed(t *testing.T) {
	const n = 10 * freePerP
	r := newRig(t, 1)
	before := runtime.NumGoroutine()
	r.meet(n, (*G).Yield)
	if stats := r.meet(freePerP/4, (*G).Yield); stats.Reused < freePerP/4 {
		t.Errorf("%+v", stats)
	}
	// Each carrier that is kept can hold up the exit of one that was born in its seat.
	eventually(func() bool { return runtime.NumGoroutine() <= before+3*freePerP })
}

// Two Gs keep each other in runnext until one from each other queue has run.
func TestNoQueueStarves(t *testing.T) {
	r := newRig(t, 1)
	var served atomic.Int32
	begun := make(chan struct{})
	r.spawn(func(a *G) {
		var b *G
		over := false
		r.spawn(func(self *G) {
			for b = self; !over; b.Park(host.Semaphore) {
				a.Ready(Other)
			}
		})
		a.Park(host.Semaphore)
		r.spawn(func(self *G) { self.Yield(); served.Add(1) })
		close(begun)
		for ; served.Load() < 2; a.Park(host.Semaphore) {
			b.Ready(Other)
		}
		over = true
		b.Ready(Other)
	})
	<-begun
	r.run(func(*G) { served.Add(1) })
}

// Each switch goes through a carrier, as the G is locked or chores are due.
func TestNoQueueStarvesBehindSlowSwitches(t *testing.T) {
	for _, turn := range []func(*G){(*G).Checkpoint, func(g *G) { runtime.LockOSThread(); g.Yield(); runtime.UnlockOSThread() }} {
		r := newRig(t, 1)
		var over atomic.Bool
		r.spawn(func(self *G) {
			for !over.Load() {
				turn(self)
			}
		})
		for range 4 {
			ran := make(chan struct{})
			r.spawn(func(*G) { close(ran) })
			<-ran
		}
		over.Store(true)
		r.wg.Wait()
	}
}

func TestSysmonNoticesATimerBeforeTheSentrysOwn(t *testing.T) {
	r := newRig(t, 2)
	r.idle.wakeBy.Store(host.After(3_600_000 * host.Millisecond))
	early := &sleeper{}
	early.timer.Action, r.allPs()[0].Timers.Waker = early, deaf{}
	early.timer.Set(r.Timers(nil), host.After(5*host.Millisecond), 0)
	if _, tend := r.Inspect(host.Now()); !tend {
		t.Error("nothing to tend")
	}
}

type deaf struct{}

func (deaf) WakeBy(int64) {}

func TestIdlePsSteal(t *testing.T) {
	if stats := newRig(t, 4).meet(4, func(*G) { runtime.Gosched() }); stats.Steals == 0 || stats.MsStarted < 4 {
		t.Errorf("%+v", stats)
	}
}

func TestAGBackFromACallDoesNotWaitBehindTheBacklog(t *testing.T) {
	r, gs := newRig(t, 1), make([]G, 100)
	gs[99].returning = true
	for i := range gs {
		r.global.push(&gs[i])
	}
	if first, second := r.global.gs.next().Pop(), r.global.gs.next().Pop(); first != &gs[99] || second != &gs[0] {
		t.Error("they came in another order")
	}
}

func TestAThiefTakesTheOlderHalf(t *testing.T) {
	r, gs := newRig(t, 2), make([]G, 9)
	thief, victim := r.allPs()[0], r.allPs()[1]
	for i := range gs {
		victim.pushBack(&gs[i])
	}
	if thief.takeHalf(victim, true, true); thief.local.Len() != 5 || victim.local.Len() != 4 || thief.popLocal() != &gs[0] {
		t.Errorf("the thief has %d, and the victim %d", thief.local.Len(), victim.local.Len())
	}
}

func TestAReadiedGIsNotStrandedBehindALongRunner(t *testing.T) {
	r := newRig(t, 2)
	for range 200 {
		var ran atomic.Bool
		r.run(func(waiter *G) {
			r.spawn(func(*G) {
				for waiter.Ready(Other); !ran.Load(); {
					runtime.Gosched()
				}
			})
			waiter.Park(host.Semaphore)
			ran.Store(true)
		})
	}
}

// Each G arrives at another point of the Ms' way to sleep.
func TestNoWakeUpIsLost(t *testing.T) {
	r := newRig(t, 3)
	for i := range int64(3000) {
		r.run(func(self *G) {
			if i%2 == 0 {
				self.Sleep(i % 50 * host.Microsecond)
			}
		})
		pause(host.Now() + i%700*100)
	}
	eventually(func() bool { return r.idle.available.Load() == 3 })
}

func TestABusyPRunsItsTimers(t *testing.T) {
	r, woken := newRig(t, 1), false
	r.run(func(self *G) {
		r.spawn(func(self *G) { self.Sleep(host.Millisecond); woken = true })
		for !woken {
			self.Yield()
		}
	})
}

func TestBlockHandsThePOn(t *testing.T) {
	r, native := newRig(t, 1), make(chan int)
	stats := r.run(func(self *G) {
		r.spawn(func(*G) { close(native) })
		self.Call(func() { <-native })
	})
	if stats.SyscallHandoffs != 1 {
		t.Errorf("%+v", stats)
	}
}

func TestSysmonRetakesThePOfABlockedG(t *testing.T) {
	r, native := newRig(t, 1).withSysmon(), make(chan int)
	stats := r.run(func(*G) {
		r.spawn(func(*G) { close(native) })
		<-native
	})
	if stats.SyscallHandoffs == 0 {
		t.Errorf("%+v", stats)
	}
}

func TestCheckpointLetsOthersRun(t *testing.T) {
	if stats := newRig(t, 1).meet(3, (*G).Checkpoint); stats.MsStarted != 1 {
		t.Errorf("%+v", stats)
	}
}

func TestSysmonPreempts(t *testing.T) {
	if stats := newRig(t, 1).withSysmon().meet(3, func(*G) {}); stats.Preemptions == 0 {
		t.Errorf("%+v", stats)
	}
}

func TestRetiredPsGiveUpTheirGsAndTimers(t *testing.T) {
	r := newRig(t, 4).withSysmon()
	for range 16 {
		r.spawn(func(self *G) {
			for range 300 {
				self.Yield()
				self.Sleep(10 * host.Microsecond)
			}
		})
	}
	for i := range 100 {
		r.SetProcs(1 + i*5%6)
		time.Sleep(50 * time.Microsecond)
	}
	r.SetProcs(1)
	r.wg.Wait()
	eventually(func() bool { return r.idle.available.Load() == 1 })
}

func TestAGNeverHoldsTwoPs(t *testing.T) {
	r := newRig(t, 8)
	r.run(func(self *G) {
		own := self.p
		if self.Rejoin(); self.p != own {
			t.Error("it has taken another P")
		}
	})
}

func TestAGLeavesARetiredP(t *testing.T) {
	r := newRig(t, 2)
	var arrived atomic.Int32
	for range 2 {
		r.spawn(func(self *G) {
			for arrived.Add(1); arrived.Load() < 2; { // so each has a P
				runtime.Gosched()
			}
			if self.p.id == 1 {
				r.SetProcs(1)
				if self.LeaveRetired(); self.p.id != 0 {
					t.Error("it is still on the retired P")
				}
			}
		})
	}
	r.wg.Wait()
}

func TestSysmonMakesUpForAQueueThatLookedEmpty(t *testing.T) {
	r := newRig(t, 2).withSysmon()
	r.run(func(self *G) {
		for r.idle.wakeFor.Load() != casual || r.idle.available.Load() != 1 {
			runtime.Gosched()
		}
		var ran atomic.Bool
		r.wg.Add(1)
		*r.BeginSpawn(self) = host.NewTask(r, func() { ran.Store(true) })
		self.p.lock.Unlock() // and wake nobody
		for !ran.Load() {
			runtime.Gosched()
		}
	})
}
