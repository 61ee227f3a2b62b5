package searched

import (
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestFaultyLockOrder(t *testing.T) {
	var a, b sync.Mutex
	t.Log("begun")
	// EDIT
	done := start(func() {
		a.Lock()
		defer a.Unlock()
		b.Lock()
		defer b.Unlock()
	})
	b.Lock()
	a.Lock()
	a.Unlock() //nolint:staticcheck // only the locking matters
	b.Unlock()
	<-done
}

func TestFaultyOnlyWhenStalled(t *testing.T) {
	select {
	case <-start(func() {}):
	case <-time.After(time.Millisecond):
		t.Fatal("too slow")
	}
}

func TestFaultyRace(*testing.T) {
	var mu sync.Mutex
	shared := 0
	done := start(func() { mu.Lock(); defer mu.Unlock(); shared++ })
	mu.Lock()
	seen := shared
	mu.Unlock()
	if seen == 0 {
		shared--
	}
	<-done
}

func TestFaultyForever(*testing.T) {
	for {
		_, _ = os.Stat(".")
	}
}

func TestFaultyExit(*testing.T) { os.Exit(3) }

// overtaken reports whether a new goroutine has run before its parent's next step.
func overtaken() bool {
	var ran atomic.Bool
	done := start(func() { ran.Store(true) })
	defer func() { <-done }()
	return ran.Load()
}

// In a few schedules, it hangs without taking a step.
func TestFaultyRareHang(t *testing.T) {
	if overtaken() && !overtaken() && overtaken() && !overtaken() {
		TestFaultyForever(t)
	}
}

func TestFaultyTwice(t *testing.T) {
	if !overtaken() {
		select {}
	}
	if !overtaken() && overtaken() && !overtaken() {
		t.Error("the rarer bug")
	}
}

// Its two go statements have the same text.
func TestFaultyTwinLeaks(*testing.T) {
	go func() {
		select {}
	}()
	if overtaken() && os.Getenv("MENDED") == "" {
		go func() {
			select {}
		}()
	}
}

// One go statement leaks a goroutine that is busy, and then one that may only need more time.
func TestFaultyBusyLeak(*testing.T) {
	var turns atomic.Int64
	for _, pause := range []time.Duration{0, time.Hour} {
		go func() {
			for time.Sleep(pause); ; {
				turns.Add(1)
			}
		}()
	}
}
