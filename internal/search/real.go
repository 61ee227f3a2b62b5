//go:build batonruntime && batonsearch

package search

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// What happens outside the schedule: system calls, subprocesses, signals, finalizers.

var (
	away []*actor // may hold some that are back
	bell host.Bell

	// A system call has been made since the network was polled, or signals were awaited.
	networkDirty, signalsDirty bool
	systemCalls                uint64
	hasForked                  bool
	finalizersSince            int64 // when the clock began to wait for them
)

// SystemCall is called as each system call returns.
//
//go:nosplit
func SystemCall() {
	if sched.Current().Running() {
		networkDirty, signalsDirty = true, true
		systemCalls++
	}
}

// Forked is called as the program starts a subprocess.
//
//go:nosplit
func Forked() { hasForked = true }

// Loopback connections deliver within the sender's system call, so polling after each
// finds the same Gs ready in every run.
func networkStirred() bool {
	net := scheduler.Network()
	return net != nil && net.Waiting() && (networkDirty || !plan.given && run.steps%64 == 63 && nanotime()-net.LastPoll() > host.Millisecond)
}

func pollNetwork(timeout int64) {
	networkDirty = false
	ready := scheduler.Network().Poll(timeout)
	ready.Ready(sched.Netpoll)
}

func (*policy) Away(g *sched.G) {
	a := actorOf(g)
	a.away, a.expected, away = true, true, host.Append(away, a)
}

// Ready is offered each goroutine whose wait in the host ends. It reports whether it has
// made it runnable: the host would take its time.
//
//go:yeswritebarrierrec
func Ready(gp *g) bool {
	waiter := sched.GOf(host.ContextOf(gp))
	if !waiter.Running() || actorOf(waiter) == nil || !actorOf(waiter).away {
		return false
	}
	actorOf(waiter).away = false
	waiter.Requeue()
	return true
}

// Rounds of sysmon, of about a millisecond each.
const (
	blockedRounds  = 3    // a thread asleep in the kernel for so many is blocked
	overlongRounds = 1000 // a G that takes no step for so many may be spinning on a plain variable
	spinningRounds = 10   // the same, once one has
)

var asleepRounds, overlongs int64

// Judge goes by the kernel's view of the thread, as a busy machine can delay any call.
func (*policy) Judge(g *sched.G, rounds int64) (blocked, overlong bool) {
	gp := g.Context().Goroutine()
	status := readgstatus(gp) &^ _Gscan
	if asleepRounds++; rounds == 0 || status != _Gsyscall || gp.m == nil || !threadSleeps(gp.m.procid) {
		asleepRounds = 0
	}
	if asleepRounds >= blockedRounds {
		return true, false
	}
	wanted := schedule.Runnable.Len()+scheduler.Runnable() > 0 || timers.Next() != host.Forever
	overlong = status == _Grunning && wanted && (rounds > overlongRounds || rounds > spinningRounds && (overlongs > 0 || !plan.given))
	if overlong {
		overlongs++
	}
	return false, overlong
}

// Preempted is called as the host stops gp, by its thread.
//
//go:yeswritebarrierrec
func Preempted(gp *g) {
	if stopped := sched.GOf(host.ContextOf(gp)); stopped.Running() && overlongs > run.overlongs {
		run.overlongs = overlongs
		noteCause("a goroutine ran for over a second without synchronising, and was preempted")
		actorOf(stopped).pick.Yielding = true
		if next := timers.Next(); schedule.Runnable.Len() == 0 && next != host.Forever {
			advance(min(next, host.Now()+run.overlongs*spinningRounds*host.Millisecond))
		}
	}
}

// pendingCause names something real that may yet make a G runnable, or is empty.
func pendingCause() string {
	cause, kept := "", 0
	for _, a := range away {
		if !a.away {
			continue
		}
		away[kept] = a
		kept++
		gp := a.g.Context().Goroutine()
		switch status := readgstatus(gp) &^ _Gscan; {
		case status == _Gwaiting && gp.bubble != nil:
		case status == _Gsyscall && within(funcname(findfunc(gp.startpc)), "os/signal", false):
			if signalsDirty { // a signal that the program has sent itself is on its way
				signalsDirty = false
				bell.Wait(2 * host.Millisecond)
			}
			if sig.state.Load() != sigReceiving || scheduler.Runnable() > 0 || !plan.search && timers.Next() == host.Forever {
				cause = "the program waited for a signal"
			}
		default:
			cause = "a system call or a call to C blocked"
		}
	}
	away = away[:kept]
	switch {
	case hasForked && hasChildren():
		return "a subprocess was running"
	case cause != "":
		return cause
	case finalizersPending():
		return "a finalizer or a cleanup was running"
	}
	return externalWait()
}

func finalizersPending() bool {
	queued, executed := finReadQueueStats()
	cleanups, cleaned := gcCleanups.readQueueStats()
	return queued > executed || cleanups > cleaned
}

// awaitFinalizers holds the clock still for a while, if finalizers are to run. Any
// collection can bring those on, and must leave no mark on the schedule.
func awaitFinalizers() bool {
	if !finalizersPending() {
		finalizersSince = 0
		return false
	}
	if finalizersSince == 0 {
		finalizersSince = nanotime()
	}
	if YieldToHost(); !finalizersPending() {
		finalizersSince = 0
		return true
	}
	return nanotime()-finalizersSince < 100*host.Millisecond
}

// Collected is called at the end of runtime.GC. What that has found dead is finalized now.
func Collected() {
	if current() == nil {
		return
	}
	for i := 0; i < 100 && finalizersPending(); i++ {
		YieldToHost()
	}
	emptyPools(true)
}

// waitReally sleeps for a moment, no later than until, with the clock running at its
// real rate. It returns for how long.
func waitReally(until int64) int64 {
	start, timeout := nanotime(), max(min(until-host.Now(), 500*host.Microsecond), 1)
	if scheduler.Network() != nil {
		pollNetwork(timeout)
	} else {
		bell.Wait(timeout)
	}
	slept := nanotime() - start
	advance(min(until, host.Clock+slept))
	return slept
}

// noteCause records why the run may not be repeatable.
func noteCause(cause string) {
	if run.cause == "" {
		run.cause = cause
	}
}
