//go:build !batonsearch

package host

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
)

// Choose returns a number below n, for a decision that a search should explore.
func Choose(n int) int { return RandN(n) }

// Step is called by the library before op on a channel, or on several if that is nil.
func Step(event.Op, unsafe.Pointer) {}
