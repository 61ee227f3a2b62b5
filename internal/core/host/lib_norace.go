//go:build !batonruntime && !race

package host

import "unsafe"

// Race is true under the race detector.
const Race = false

// Hide does nothing without the race detector.
func Hide() {}

// Show does nothing without the race detector.
func Show() {}

// RaceAcquire does nothing without the race detector.
func RaceAcquire(unsafe.Pointer) {}

// RaceRelease does nothing without the race detector.
func RaceRelease(unsafe.Pointer) {}

// Sending does nothing without the race detector.
func (*ChanNote) Sending() {}

// Closing does nothing without the race detector.
func (*ChanNote) Closing() {}
