// Package api gives Go's own concurrency and baton's library one interface, so that
// each workload is written once.
package api

import (
	"context"
	"sync"
	"time"
)

// An API starts Gs, and makes locks and channels of T.
type API[T any] interface {
	Go(f func())
	// Spawn starts f. Its join waits for f's result, or panics as f did.
	Spawn(f func() T) (join func() T)
	Yield()
	Sleep(d time.Duration)
	// Block calls f, which waits in the kernel or in Go's own scheduler.
	Block(f func())

	NewChan(capacity int) Chan[T]
	// NewRoomy returns a channel with room for n values or, if the API can, for any number.
	NewRoomy(n int) Chan[T]
	NilChan() Chan[T]
	// Select returns the index of one of at most MaxCases cases, or None if it gave up.
	// For a receive, it also returns the results of that.
	Select(cases []Case[T], limit Limit) (index int, v T, ok bool)

	NewMutex() Mutex
	NewRWMutex() RWMutex
	NewWaitGroup() WaitGroup
}

// Named returns the API that is called "native" or "library", or else nil.
func Named[T any](name string) API[T] {
	return map[string]API[T]{"native": Native[T]{}, "library": Library[T]{}}[name]
}

// A Chan is a channel.
type Chan[T any] interface {
	Send(v T)
	TrySend(v T) bool
	Recv() (v T, ok bool)
	TryRecv() (v T, ok, ready bool)
	Close()
	Len() int
}

// A Case of a select sends Value, or receives.
type Case[T any] struct {
	Chan  Chan[T]
	Sends bool
	Value T
}

const (
	// MaxCases is the largest number of Cases in a select.
	MaxCases = 4
	// None is the index of no Case.
	None = -1
)

// A Limit says when a select gives up. With the zero Limit it never does.
type Limit struct {
	Default bool // at once; the other fields are then unused
	Timeout time.Duration
	Context context.Context
}

// A Mutex is like [sync.Mutex].
type Mutex interface {
	sync.Locker
	TryLock() bool
}

// An RWMutex is like [sync.RWMutex].
type RWMutex interface {
	Mutex
	RLock()
	TryRLock() bool
	RUnlock()
}

// A WaitGroup is like [sync.WaitGroup].
type WaitGroup interface {
	Go(f func())
	Wait()
}
