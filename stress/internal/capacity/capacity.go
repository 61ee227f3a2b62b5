// Package capacity holds very many Gs at once.
package capacity

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/baton/baton/stress/internal/api"
)

// A Load is a number of Gs, none of which ends until all have been spawned.
type Load struct {
	Gs int
	// Parked says that all of them start, and wait on a channel, before any ends.
	// Otherwise most are to stay in the run queues.
	Parked bool
	// Cap is the most bytes that the process may map for writing.
	Cap uint64
}

// Unless a Load is Parked, a G that starts early computes for this long before it waits.
// The spawner so outruns the Ps, which would else give every G a stack.
const earlyWork = 100 * time.Microsecond

// Hold runs the Load, and returns how many of its Gs had started before any could end.
func Hold(a api.API[struct{}], load Load) (early int64, err error) {
	var started, ended atomic.Int64
	var open atomic.Bool
	gate, allStarted, all := a.NewChan(0), a.NewChan(1), a.NewWaitGroup()
	work := earlyWork
	if load.Parked {
		work = 0
	}
	g := func() {
		if started.Add(1) == int64(load.Gs) {
			allStarted.Send(struct{}{})
		}
		if !open.Load() {
			for start := time.Now(); time.Since(start) < work; {
			}
			gate.Recv()
		}
		ended.Add(1)
	}
	all.Go(func() {
		for range load.Gs {
			all.Go(g)
		}
		if load.Parked {
			allStarted.Recv()
		}
		if early = started.Load(); ended.Load() != 0 {
			err = fmt.Errorf("%d Gs passed a gate that was shut", ended.Load())
		}
		open.Store(true)
		gate.Close()
	})
	all.Wait()
	if err == nil && ended.Load() != int64(load.Gs) {
		err = fmt.Errorf("%d of %d Gs ran", ended.Load(), load.Gs)
	}
	return early, err
}
