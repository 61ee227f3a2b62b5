//go:build (amd64 || arm64) && !race && !baton

package baton_test

// These need the library's own scheduler.

import (
	"runtime"
	"testing"

	"github.com/baton/baton"
)

func TestForkAllocatesNothingUnlessStolen(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	inG(func() {
		// A thief, or a collection, costs a few allocations: far fewer than the runs.
		equal(t, "allocations", testing.AllocsPerRun(100_000, func() { forkFib(3) }), 0)
	})
}

func TestARuntimeRefusesToWaitForItself(t *testing.T) {
	rt, errs := baton.New(baton.Config{Procs: 1}), make(chan error)
	equal(t, "Go", rt.Go(func() { errs <- rt.Shutdown(t.Context()) }), nil)
	equal(t, "it failed", <-errs != nil, true)
	equal(t, "Shutdown", rt.Shutdown(t.Context()), nil)
	equal(t, "Spawned", rt.Stats().Spawned, 1)
}
