//go:build !batonruntime && (!(amd64 || arm64) || race)

package host

import "unsafe"

const hasGetg = false

func getg() *goroutine { return nil }

func getfp() unsafe.Pointer { return nil }
