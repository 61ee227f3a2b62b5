//go:build batonsearch

// Package rig is what the checked copy of the library calls in place of the real clock, and
// to keep its search finite.
package rig

import (
	"os"
	"runtime"
	"time"
)

var (
	epoch   = time.Now()
	skew    int64
	wakings int
	fault   = os.Getenv("BATON_PLANTED")
)

// Reset begins a scenario.
func Reset() { wakings = 0 }

// Now is the virtual time, plus the time that has been skipped.
func Now() int64 { return int64(time.Since(epoch)+time.Second) + skew }

// Skip moves Now on.
func Skip(d time.Duration) { skew += int64(d) }

// Pause takes so long that an M spins only twice.
func Pause() { Skip(30 * time.Microsecond) }

// Rewake is called as a resting M wakes another. That repeats for as long as a thread that
// holds a lock is kept from running, so from the third time on the other threads go first.
func Rewake() {
	if wakings++; wakings > 2 {
		runtime.Gosched()
	}
}

// Quiet keeps the caller from taking steps, until it calls the result.
func Quiet() func() {
	runtime.BatonMute(1)
	return func() { runtime.BatonMute(-1) }
}

// Planted reports whether the fault called name is switched on.
func Planted(name string) bool { return name == fault }

// A Value stands in for an atomic variable that is only a statistic, or that no scenario
// changes. Using it takes no step.
type Value[T any] struct{ v T }

// Load returns the value.
func (x *Value[T]) Load() T { return x.v }

// Store sets the value.
func (x *Value[T]) Store(v T) { x.v = v }

// A Counter is a Value that can be added to.
type Counter struct{ Value[int64] }

// Add adds delta.
func (c *Counter) Add(delta int64) { c.v += delta }
