//go:build batonruntime && batonsearch

package search

// What would otherwise depend on the machine: Pools, which are per P, and the number of Ps.

// BatonStepped reports whether the caller's last operation was a step.
func BatonStepped() bool {
	a := stepper()
	return a != nil && a.loud
}

// BatonPoolHits reports whether a Get from a Pool that is not empty is to find something.
func BatonPoolHits() bool { return !plan.given || !BatonStepped() || running.draw(poolStream)%4 != 0 }

// BatonEmptyPools is set by package sync. The program's Pools are emptied before each
// run, all by two calls of runtime.GC, and none by any other collection.
var BatonEmptyPools func(collected bool)

func emptyPools(collected bool) {
	if BatonEmptyPools != nil {
		BatonEmptyPools(collected)
	}
}

// The program is told that it has this many processors, until it sets another number.
const fixedProcs = 4

var procs = fixedProcs

// Procs serves GOMAXPROCS, once Serves reports true.
func Procs(n int) (before int) {
	if before = procs; n > 0 {
		procs = n
	}
	return before
}

// CPUs serves NumCPU.
func CPUs() int { return fixedProcs }

// Serves reports whether deterministic mode has begun.
func Serves() bool { return scheduler != nil }
