//go:build !batonruntime && !baton

package host

// Plain is true where the library starts each G as a plain goroutine: under the
// race detector, which must see each one; on processors for which it cannot
// identify the caller; and in programs built by the command, whose goroutines
// are Gs already.
const Plain = !hasGetg
