package baton

import (
	"bytes"
	"runtime"
	"runtime/debug"
	"sync"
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
		f.Panic = host.Panic{Value: value, Stack: firstStack()}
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
		passOn(f.Panic)
	}
}

// passing holds the stack that each goroutine last gave to passOn, while its panic lasts.
var passing sync.Map

// passOn panics with p's value. It does so during a panic with p itself, which recover
// never returns, but which the runtime prints if the program ends.
func passOn(p host.Panic) {
	self, stack := goroutineOf(debug.Stack()), new(p.Stack)
	passing.Store(self, stack)
	runtime.AddCleanup(&p, func(stack *[]byte) { passing.CompareAndDelete(self, stack) }, stack)
	defer panic(p.Value)
	panic(&p)
}

// firstStack returns the stack on which the caller's panic began, however many joins ago.
func firstStack() []byte {
	own := debug.Stack()
	if first, ok := passing.LoadAndDelete(goroutineOf(own)); ok && bytes.Contains(own, []byte("/baton.passOn(")) {
		return *first.(*[]byte)
	}
	return own
}

// goroutineOf returns the "goroutine 7" with which a stack begins.
func goroutineOf(stack []byte) string {
	name, _, _ := bytes.Cut(stack, []byte(" ["))
	return string(name)
}
