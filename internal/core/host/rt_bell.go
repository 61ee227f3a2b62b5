//go:build batonruntime

package host

// A Bell lets one goroutine at a time sleep until a deadline or a Ring. A Ring
// that finds nobody asleep ends the next Wait.
type Bell struct {
	state Word
	note  note
}

const (
	bellQuiet = iota
	bellRung
	bellSleeping
)

// Wait sleeps for at most d.
func (b *Bell) Wait(d int64) {
	noteclear(&b.note) // a plain store, which the swap below releases to Ring
	if b.state.CompareAndSwap(bellQuiet, bellSleeping) {
		getg().m.batonIdling = true
		// The runtime adds d to the time.
		if !notetsleepg(&b.note, min(d, Forever/4)) && !b.state.CompareAndSwap(bellSleeping, bellQuiet) {
			notetsleepg(&b.note, -1) // a Ring is under way, and must be over before the note is cleared
		}
	}
	b.state.Store(bellQuiet)
}

// Ring ends the current or the next Wait.
func (b *Bell) Ring() {
	if b.state.Swap(bellRung) == bellSleeping {
		notewakeup(&b.note)
	}
}

// IdleQuietly is offered each host P that a thread gives up. If that thread is
// one of baton's going to sleep, and the host has nothing to do, it makes the P
// idle and reports true. The host would wake another thread to find that out.
func IdleQuietly(pp *p) bool {
	mp := getg().m
	if !mp.batonIdling {
		return false
	}
	mp.batonIdling = false
	if !runqempty(pp) || gcBlackenEnabled != 0 || Tracing() || netpollAnyWaiters() || pp.timers.wakeTime() != 0 {
		return false
	}
	lock(&sched.lock)
	if sched.gcwaiting.Load() || pp.runSafePointFn != 0 || !sched.runq.empty() {
		unlock(&sched.lock)
		return false
	}
	pidleput(pp, 0)
	work := false // that was queued, or a timer that was set, while no P was idle
	for _, other := range allp {
		work = work || !runqempty(other) || other.timers.wakeTime() != 0 && sched.lastpoll.Load() != 0
	}
	unlock(&sched.lock)
	if work {
		wakep()
	}
	return true
}
