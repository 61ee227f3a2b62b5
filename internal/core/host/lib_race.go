//go:build !batonruntime && race

package host

import (
	"runtime"
	"unsafe"
)

// Race is true under the race detector.
const Race = true

// Hide keeps the detector from taking the caller's atomic operations for
// synchronisation, until Show. Functions that run in between are go:norace.
func Hide() { runtime.RaceDisable() }

// Show undoes Hide.
func Show() { runtime.RaceEnable() }

// RaceAcquire makes what preceded RaceRelease(p) happen before what follows.
func RaceAcquire(p unsafe.Pointer) { runtime.RaceAcquire(p) }

// RaceRelease is the other half of RaceAcquire.
func RaceRelease(p unsafe.Pointer) { runtime.RaceRelease(p) }

// Sending is called before a send.
func (n *ChanNote) Sending() { runtime.RaceRead(unsafe.Pointer(&n.closed)) }

// Closing is called before a close.
func (n *ChanNote) Closing() { runtime.RaceWrite(unsafe.Pointer(&n.closed)) }
