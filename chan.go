package baton

import (
	"iter"
	"unsafe"

	"github.com/baton/baton/internal/core/channel"
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
)

// A Chan is a channel of values of type T. It follows the language's rules for
// channels, and its memory model: a nil *Chan is never ready, and a send on a
// closed one panics. Make one with [NewChan].
type Chan[T any] struct {
	core channel.Chan
}

// NewChan returns a channel that buffers up to n values.
func NewChan[T any](n int) *Chan[T] {
	if n < 0 {
		panic(host.Fault("baton: NewChan with a negative size"))
	}
	c := new(Chan[T])
	c.core.Init(host.TypeFor[T](), n)
	return c
}

// erase returns the channel under c, which is nil if c is.
func (c *Chan[T]) erase() *channel.Chan {
	core := (*channel.Chan)(unsafe.Pointer(c))
	if core != nil && core.Elem() == nil {
		panic(channel.Unmade)
	}
	return core
}

// Send sends v, and waits until it has been received or buffered.
func (c *Chan[T]) Send(v T) {
	// Send and Recv are kept small enough to be inlined: the core checks c.
	host.Step(event.Send, unsafe.Pointer(c))
	(*channel.Chan)(unsafe.Pointer(c)).Send(unsafe.Pointer(&v), true)
}

// TrySend sends v if it can without waiting, and reports whether it did.
func (c *Chan[T]) TrySend(v T) bool {
	host.Step(event.Try, unsafe.Pointer(c))
	return c.erase().Send(unsafe.Pointer(&v), false) == channel.Done
}

// Recv waits for a value. Once c is closed and empty, it returns the zero value
// and false.
func (c *Chan[T]) Recv() (v T, ok bool) {
	host.Step(event.Recv, unsafe.Pointer(c))
	ok = (*channel.Chan)(unsafe.Pointer(c)).Recv(unsafe.Pointer(&v), true) == channel.Done
	return
}

// TryRecv is Recv if that would not wait. Otherwise ready is false.
func (c *Chan[T]) TryRecv() (v T, ok, ready bool) {
	host.Step(event.Try, unsafe.Pointer(c))
	r := c.erase().Recv(unsafe.Pointer(&v), false)
	return v, r == channel.Done, r != channel.WouldBlock
}

// Close ends the sending on c. It panics if c is nil or closed.
func (c *Chan[T]) Close() {
	host.Step(event.Close, unsafe.Pointer(c))
	core := c.erase()
	if core == nil {
		panic(host.Fault("close of nil channel"))
	}
	core.Note.Closing()
	if core.Close() == channel.Closed {
		panic(host.Fault("close of closed channel"))
	}
}

// Len returns the number of values that c has buffered.
func (c *Chan[T]) Len() int {
	host.Step(event.Len, unsafe.Pointer(c))
	if core := c.erase(); core != nil {
		return core.Len()
	}
	return 0
}

// Cap returns the number of values that c can buffer.
func (c *Chan[T]) Cap() int {
	if core := c.erase(); core != nil {
		return core.Cap()
	}
	return 0
}

// All returns an iterator that receives from c until it is closed and empty.
func (c *Chan[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for {
			if v, ok := c.Recv(); !ok || !yield(v) {
				return
			}
		}
	}
}
