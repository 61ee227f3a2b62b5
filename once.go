//go:build !race && !baton

package baton

import "sync/atomic"

// A Once performs one action, once, like [sync.Once]. The zero value is ready to
// use, and must not be copied afterwards.
type Once struct {
	over atomic.Bool
	turn Mutex
}

// Do calls f if this is the first call of Do on o. No call returns before that f has
// ended, by returning or otherwise.
func (o *Once) Do(f func()) {
	if !o.over.Load() {
		o.first(f)
	}
}

func (o *Once) first(f func()) {
	o.turn.Lock()
	defer func() {
		o.over.Store(true)
		o.turn.Unlock()
	}()
	if !o.over.Load() {
		f()
	}
}
