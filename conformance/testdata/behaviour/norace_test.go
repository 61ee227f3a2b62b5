//go:build !race

package behaviour

// These close a channel on which a sender waits, which the race detector reports.

import (
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func panics(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func sendOrTick(c chan int, tick <-chan time.Time) {
	select {
	case c <- 1:
	case <-tick:
	}
}

func waitOutside(c chan int) { <-c }

func TestAWaitThatPanicsDoesNotMakeTheNextDurable(t *testing.T) {
	for _, send := range []func(chan int){func(c chan int) { c <- 1 }, func(c chan int) { sendOrTick(c, nil) }} {
		outside := make(chan int)
		go func() {
			eventually(func() bool { return len(stacks("[chan receive", "behaviour.waitOutside")) > 0 })
			close(outside)
		}()
		synctest.Test(t, func(t *testing.T) {
			c := make(chan int)
			time.AfterFunc(time.Second, func() { close(c) })
			if !panics(func() { send(c) }) {
				t.Error("the send did not panic")
			}
			waitOutside(outside) // if this were durable, the bubble would report a deadlock
		})
	}
}

func TestASelectThatPanicsLetsGoOfItsTicker(t *testing.T) {
	var collected atomic.Bool
	team(1, func(int) {
		c, ticker := make(chan int), time.NewTicker(time.Hour)
		runtime.AddCleanup(ticker, collected.Store, true)
		go func() {
			eventually(func() bool { return len(stacks("[select", "behaviour.sendOrTick")) > 0 })
			close(c)
		}()
		if !panics(func() { sendOrTick(c, ticker.C) }) {
			t.Error("the select did not panic")
		}
	})
	eventually(func() bool { runtime.GC(); return collected.Load() })
}
