//go:build batonruntime && batonsearch

package host

import "unsafe"

// Deterministic is true where a Policy picks each G, and time is virtual.
const Deterministic = true

// A GNote is what the Policy keeps in a G.
type GNote = unsafe.Pointer

// Clock is the virtual time. While it is zero, time is real.
var Clock int64

func virtualNow() int64 { return Clock }

// Choose returns a number below n, for a decision that a search should explore.
var Choose func(n int) int
