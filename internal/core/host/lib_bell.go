//go:build !batonruntime

package host

import "time"

// A Bell lets one goroutine at a time sleep until a deadline or a Ring. A Ring
// that finds nobody asleep ends the next Wait.
type Bell struct {
	state Word
	rung  chan struct{}
	timer *time.Timer
}

const (
	bellQuiet = iota
	bellRung
	bellDozing   // the sleeper is in doze
	bellSleeping // the sleeper waits on rung
)

// The host's timers fire up to a millisecond late on an idle thread. Shorter
// waits than this are made in the kernel instead.
const longestDoze = 300 * Microsecond

// Wait sleeps for at most d.
func (b *Bell) Wait(d int64) {
	if canDoze && d <= longestDoze {
		if b.state.CompareAndSwap(bellQuiet, bellDozing) {
			doze(&b.state, bellDozing, d)
		}
		b.state.Store(bellQuiet)
		return
	}
	if b.rung == nil {
		b.rung, b.timer = make(chan struct{}, 1), time.NewTimer(time.Duration(d))
	}
	if b.state.CompareAndSwap(bellQuiet, bellSleeping) {
		b.timer.Reset(time.Duration(d))
		select {
		case <-b.rung:
		case <-b.timer.C:
		}
	}
	b.timer.Stop()
	b.state.Store(bellQuiet)
}

// Ring ends the current or the next Wait.
func (b *Bell) Ring() {
	switch b.state.Swap(bellRung) {
	case bellDozing:
		rouse(&b.state)
	case bellSleeping:
		select {
		case b.rung <- struct{}{}:
		default:
		}
	}
}
