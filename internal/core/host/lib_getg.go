//go:build !batonruntime && (amd64 || arm64) && !race

package host

import "unsafe"

const hasGetg = true

// getg returns the calling goroutine.
func getg() *goroutine

// getfp returns the caller's frame pointer.
func getfp() unsafe.Pointer
