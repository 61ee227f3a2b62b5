//go:build !batonruntime && (!(amd64 || arm64) || race)

package host

const hasGetg = false

func getg() *goroutine { return nil }
