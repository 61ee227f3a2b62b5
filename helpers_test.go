package baton_test

// No test here may make a Class, or the scheduler would pick by class in all that follow.
// Those are in internal/classtest. The examples may, as they run last.

import (
	"fmt"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"

	"github.com/baton/baton"
)

// A starter runs a function concurrently, and has its WaitGroup count it.
type starter func(*baton.WaitGroup, func())

func asG(wg *baton.WaitGroup, f func()) { wg.Go(f) }

func asGoroutine(wg *baton.WaitGroup, f func()) {
	wg.Add(1)
	go func() {
		defer wg.Done()
		f()
	}()
}

func asLockedG(wg *baton.WaitGroup, f func()) {
	wg.Go(func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		f()
	})
}

// A crowd starts functions as each of its kinds of caller in turn.
type crowd struct {
	wg    baton.WaitGroup
	kinds []starter
	n     int
}

func (c *crowd) start(f func()) {
	c.n++
	c.kinds[c.n%len(c.kinds)](&c.wg, f)
}

func (c *crowd) wait() { c.wg.Wait() }

// withCrowds runs a test with Gs, with plain goroutines, and with a mixture.
func withCrowds(t *testing.T, test func(*testing.T, *crowd)) {
	for name, kinds := range map[string][]starter{
		"Gs":         {asG},
		"goroutines": {asGoroutine},
		"mixed":      {asG, asGoroutine, asG, asLockedG},
	} {
		t.Run(name, func(t *testing.T) {
			c := &crowd{kinds: kinds}
			test(t, c)
			c.wait()
		})
	}
}

// inG runs f as a G, and waits for it.
func inG(f func()) {
	var wg baton.WaitGroup
	wg.Go(f)
	wg.Wait()
}

// goroutineProfile returns the stacks of all goroutines, with their labels.
func goroutineProfile(t *testing.T) string {
	t.Helper()
	var text strings.Builder
	equal(t, "the profile's error", pprof.Lookup("goroutine").WriteTo(&text, 1), nil)
	return text.String()
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func wantPanic(t *testing.T, part string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, part) {
			t.Errorf("panic is %q, want one with %q", got, part)
		}
	}()
	f()
}
