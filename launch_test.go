package baton_test

import (
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/baton/baton"
)

// When G after G blocks where the library cannot see, it starts the rest as plain goroutines.
func TestGroupOfMembersThatBlockNatively(t *testing.T) {
	const n = 2000
	var (
		g       baton.Group
		started sync.WaitGroup
		ended   atomic.Int64
	)
	failure := errors.New("the failure")
	started.Add(n)
	g.SetLimit(n)
	for i := range n {
		g.Go(func() error {
			defer ended.Add(1)
			started.Done()
			started.Wait()
			if i%3 == 0 {
				runtime.Goexit()
			}
			if i == n/2 {
				return failure
			}
			return nil
		})
	}
	equal(t, "the error", g.Wait(), failure)
	equal(t, "members that had ended", ended.Load(), n)
	g.SetLimit(1) // which panics if a member has kept its slot
}
