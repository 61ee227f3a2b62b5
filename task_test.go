package baton_test

import (
	"errors"
	"runtime"
	"testing"

	"github.com/baton/baton"
)

func fib(n int) int {
	if n < 2 {
		return n
	}
	a := baton.Spawn(func() int { return fib(n - 1) })
	return fib(n-2) + a.Join()
}

func TestForkJoin(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		for range 4 {
			c.start(func() { equal(t, "fib(18)", fib(18), 2584) })
		}
	})
}

func TestManyMayJoin(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		runs := 0
		task := baton.Spawn(func() int { baton.Yield(); runs++; return runs })
		for range 10 {
			c.start(func() { equal(t, "results", task.Join()+task.Join(), 2) })
		}
	})
}

func TestPanicResurfacesInJoin(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		for i := range 8 {
			c.start(func() {
				task := baton.Spawn(func() int { panic(errors.ErrUnsupported) })
				if i < 4 {
					baton.Yield() // so that it runs on another stack
				}
				wantPanic(t, errors.ErrUnsupported.Error(), func() { task.Join() })
				wantPanic(t, errors.ErrUnsupported.Error(), func() { task.Join() })
			})
		}
	})
}

func TestGoexitResurfacesInJoin(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		for i := range 8 {
			c.start(func() {
				task := baton.Spawn(func() int { runtime.Goexit(); return 0 })
				if i < 4 {
					baton.Yield()
				}
				task.Join()
				t.Error("Join returned")
			})
		}
	})
}
