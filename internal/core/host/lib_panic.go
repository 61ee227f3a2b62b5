//go:build !batonruntime

package host

import (
	"bytes"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"unsafe"
)

// A Panic is a panic's value, with the stack on which it began.
type Panic struct {
	Value any
	Stack []byte
}

func (p Panic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Value, p.Stack) }

// Crash ends the program for a panic that nobody recovered.
func Crash(p Panic) {
	go panic(p)
	select {}
}

// passing holds the *Panic that each goroutine last gave to PassOn, while that panic lasts.
var passing sync.Map

// PassOn panics with p's value. It does so during a panic with p itself, which recover
// never returns, but which the runtime prints if the program ends.
func PassOn(p Panic) {
	self, entry := goroutineOf(debug.Stack()), new(p)
	passing.Store(self, entry)
	runtime.AddCleanup(&p, func(entry *Panic) { passing.CompareAndDelete(self, entry) }, entry)
	defer panic(p.Value)
	panic(&p)
}

// Caught returns the Panic whose value the caller has just recovered, from however many
// calls of PassOn ago.
func Caught(value any) Panic {
	own := debug.Stack()
	if entry, ok := passing.LoadAndDelete(goroutineOf(own)); ok && bytes.Contains(own, []byte("/host.PassOn(")) {
		if p := entry.(*Panic); words(&p.Value) == words(&value) { // else a deferred call has panicked anew
			return *p
		}
	}
	return Panic{value, own}
}

// words returns the identity of the value in an interface, which may be one that == cannot compare.
func words[Interface any](v *Interface) [2]unsafe.Pointer {
	return *(*[2]unsafe.Pointer)(unsafe.Pointer(v))
}

// goroutineOf returns the "goroutine 7" with which a stack begins.
func goroutineOf(stack []byte) string {
	name, _, _ := bytes.Cut(stack, []byte(" ["))
	return string(name)
}
