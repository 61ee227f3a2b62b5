package api

import (
	"runtime"
	"sync"
	"time"
)

// Native is the language's own statements, and package sync. They are stock Go's or
// baton's, according to what builds the program.
type Native[T any] struct{}

// Go implements API.
func (Native[T]) Go(f func()) { go f() }

// Spawn implements API.
func (Native[T]) Spawn(f func() T) func() T {
	result := sync.OnceValue(f) // which repeats a panic to each caller
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer func() { _ = recover() }()
		result()
	}()
	return func() T {
		<-done
		return result()
	}
}

// Yield implements API.
func (Native[T]) Yield() { runtime.Gosched() }

// Sleep implements API.
func (Native[T]) Sleep(d time.Duration) { time.Sleep(d) }

// Block implements API.
func (Native[T]) Block(f func()) { f() }

// NewChan implements API.
func (Native[T]) NewChan(capacity int) Chan[T] { return make(nativeChan[T], capacity) }

// NewRoomy implements API.
func (a Native[T]) NewRoomy(n int) Chan[T] { return a.NewChan(n) }

// NilChan implements API.
func (Native[T]) NilChan() Chan[T] { return nativeChan[T](nil) }

// Select implements API. It uses select statements, as reflect.Select enters the runtime
// by another way than programs do. The places that it does not need hold nil channels.
func (Native[T]) Select(cases []Case[T], limit Limit) (index int, v T, ok bool) {
	var from, to [MaxCases]nativeChan[T]
	var values [MaxCases]T
	for i, c := range cases {
		if c.Sends {
			to[i], values[i] = c.Chan.(nativeChan[T]), c.Value
		} else {
			from[i] = c.Chan.(nativeChan[T])
		}
	}
	if limit.Default {
		select {
		case v, ok = <-from[0]:
		case to[0] <- values[0]:
		case v, ok = <-from[1]:
			index = 1
		case to[1] <- values[1]:
			index = 1
		case v, ok = <-from[2]:
			index = 2
		case to[2] <- values[2]:
			index = 2
		case v, ok = <-from[3]:
			index = 3
		case to[3] <- values[3]:
			index = 3
		default:
			index = None
		}
		return index, v, ok
	}

	var timeout <-chan time.Time
	if limit.Timeout > 0 {
		timeout = time.After(limit.Timeout)
	}
	var done <-chan struct{}
	if limit.Context != nil {
		done = limit.Context.Done()
	}
	select {
	case v, ok = <-from[0]:
	case to[0] <- values[0]:
	case v, ok = <-from[1]:
		index = 1
	case to[1] <- values[1]:
		index = 1
	case v, ok = <-from[2]:
		index = 2
	case to[2] <- values[2]:
		index = 2
	case v, ok = <-from[3]:
		index = 3
	case to[3] <- values[3]:
		index = 3
	case <-timeout:
		index = None
	case <-done:
		index = None
	}
	return index, v, ok
}

// NewMutex implements API.
func (Native[T]) NewMutex() Mutex { return new(sync.Mutex) }

// NewRWMutex implements API.
func (Native[T]) NewRWMutex() RWMutex { return new(sync.RWMutex) }

// NewWaitGroup implements API.
func (Native[T]) NewWaitGroup() WaitGroup { return new(sync.WaitGroup) }

type nativeChan[T any] chan T

func (c nativeChan[T]) Send(v T) { c <- v }
func (c nativeChan[T]) Close()   { close(c) }
func (c nativeChan[T]) Len() int { return len(c) }

func (c nativeChan[T]) Recv() (v T, ok bool) {
	v, ok = <-c
	return v, ok
}

func (c nativeChan[T]) TrySend(v T) bool {
	select {
	case c <- v:
		return true
	default:
		return false
	}
}

func (c nativeChan[T]) TryRecv() (v T, ok, ready bool) {
	select {
	case v, ok = <-c:
		return v, ok, true
	default:
		return v, false, false
	}
}
