//go:build !batonruntime && batonsearch

package host

import (
	"runtime"
	"unsafe"

	"github.com/baton/baton/internal/core/event"
)

// Choose returns a number below n, for a decision that a search should explore.
func Choose(n int) int { return runtime.BatonChoose(n) }

// Step is called by the library before op on a channel, or on several if that is nil.
func Step(op event.Op, ch unsafe.Pointer) { runtime.BatonStep(uint8(op), max(uintptr(ch), 1)) }
