//go:build !batonruntime && (amd64 || arm64) && !race

package host

const hasGetg = true

// getg returns the calling goroutine.
func getg() *goroutine
