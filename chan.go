package baton

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"unsafe"

	"github.com/baton/baton/internal/core/channel"
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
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
	noteMade(unsafe.Pointer(c))
	return c
}

// NewUnbounded returns a channel on which a send never waits. Its buffer grows with the
// values in it, and shrinks as they are received. Its Cap is [math.MaxInt].
func NewUnbounded[T any]() *Chan[T] {
	c := new(Chan[T])
	c.core.InitUnbounded(host.TypeFor[T]())
	noteMade(unsafe.Pointer(c))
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

// SendBatch sends the values in order, as a loop of Sends would, but many at a time.
// Those of other senders may come between them.
func (c *Chan[T]) SendBatch(values []T) {
	for len(values) > 0 {
		sched.GiveWay()
		host.Step(event.Send, unsafe.Pointer(c))
		if values = values[c.erase().SendSome(unsafe.Pointer(&values[0]), len(values)):]; len(values) > 0 {
			c.Send(values[0])
			values = values[1:]
		}
	}
}

// RecvBatch waits for a value, fills the start of buf with it and any others that are
// ready, and returns their number. That is zero only once c is closed and empty.
func (c *Chan[T]) RecvBatch(buf []T) int {
	if len(buf) == 0 {
		panic("baton: RecvBatch into an empty slice")
	}
	sched.GiveWay()
	host.Step(event.Recv, unsafe.Pointer(c))
	n := c.erase().RecvSome(unsafe.Pointer(&buf[0]), len(buf))
	if n == 0 {
		v, ok := c.Recv()
		if !ok {
			return 0
		}
		if buf[0], n = v, 1; len(buf) > 1 {
			n += c.erase().RecvSome(unsafe.Pointer(&buf[1]), len(buf)-1)
		}
	}
	return n
}

// ErrClosed is returned by [Chan.RecvContext] for a channel that is closed and empty.
var ErrClosed = errors.New("baton: the channel is closed")

// SendContext is Send, until ctx is done. It returns ctx's error if, and only if, it
// has not sent v. If ctx is done already, it does not try.
func (c *Chan[T]) SendContext(ctx context.Context, v T) error {
	if SelectInOrder(ContextCase(ctx), c.SendCase(&v)) == 0 {
		return ctx.Err()
	}
	return nil
}

// RecvContext is Recv, until ctx is done. It returns an error, ctx's or [ErrClosed], if
// and only if it has taken no value. If ctx is done already, it does not try.
func (c *Chan[T]) RecvContext(ctx context.Context) (v T, err error) {
	var ok bool
	if SelectInOrder(ContextCase(ctx), c.RecvCase(&v, &ok)) == 0 {
		return v, ctx.Err()
	}
	if !ok {
		return v, cmp.Or(ctx.Err(), ErrClosed)
	}
	return v, nil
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
