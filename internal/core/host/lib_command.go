//go:build !batonruntime && baton

package host

// Plain is true because this program's goroutines are Gs already.
const Plain = true
