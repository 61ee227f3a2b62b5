package baton

import (
	"runtime"
	"sync/atomic"

	"github.com/baton/baton/internal/core/host"
)

// An ending is how a G that somebody joins has ended.
type ending struct {
	done    WaitGroup
	failure *failure // set if its function did not return
}

// A failure is a panic, or a call of runtime.Goexit if Value is nil.
type failure struct {
	host.Panic
	joined atomic.Bool
}

// fail returns the failure of owner's G, which is panicking with value or exiting.
func fail[T any](owner *T, value any) *failure {
	f := new(failure)
	if value != nil {
		f.Panic = host.Caught(value)
		runtime.AddCleanup(owner, (*failure).report, f)
	}
	return f
}

func (f *failure) report() {
	if !f.joined.Load() {
		host.Crash(f.Panic)
	}
}

// forgive drops the G's panic, as its joiner has one of its own.
func (e *ending) forgive() {
	if e.failure != nil {
		e.failure.joined.Store(true)
	}
}

// resurface ends the caller as the G ended, unless it returned.
func (e *ending) resurface() {
	if f := e.failure; f != nil {
		e.forgive()
		runtime.KeepAlive(e)
		if f.Value == nil {
			runtime.Goexit()
		}
		host.PassOn(f.Panic)
	}
}
