package api

import (
	"time"

	"github.com/baton/baton"
)

// Library is package baton.
type Library[T any] struct{}

// Go implements API.
func (Library[T]) Go(f func()) { baton.Go(f) }

// Spawn implements API.
func (Library[T]) Spawn(f func() T) func() T { return baton.Spawn(f).Join }

// Yield implements API.
func (Library[T]) Yield() { baton.Yield() }

// Sleep implements API.
func (Library[T]) Sleep(d time.Duration) { baton.Sleep(d) }

// Block implements API.
func (Library[T]) Block(f func()) { baton.Block(f) }

// NewChan implements API.
func (Library[T]) NewChan(capacity int) Chan[T] { return baton.NewChan[T](capacity) }

// NewRoomy implements API.
func (Library[T]) NewRoomy(int) Chan[T] { return baton.NewUnbounded[T]() }

// NilChan implements API.
func (Library[T]) NilChan() Chan[T] { return (*baton.Chan[T])(nil) }

// Select implements API.
func (Library[T]) Select(cases []Case[T], limit Limit) (index int, v T, ok bool) {
	all := make([]baton.Case, 0, MaxCases+2)
	for _, c := range cases {
		if ch := c.Chan.(*baton.Chan[T]); c.Sends {
			all = append(all, ch.SendCase(&c.Value))
		} else {
			all = append(all, ch.RecvCase(&v, &ok))
		}
	}
	if limit.Default {
		all = append(all, baton.DefaultCase())
	}
	if limit.Timeout > 0 {
		all = append(all, baton.TimeoutCase(limit.Timeout))
	}
	if limit.Context != nil {
		all = append(all, baton.ContextCase(limit.Context))
	}
	if index = baton.Select(all...); index >= len(cases) {
		index = None
	}
	return index, v, ok
}

// NewMutex implements API.
func (Library[T]) NewMutex() Mutex { return new(baton.Mutex) }

// NewRWMutex implements API.
func (Library[T]) NewRWMutex() RWMutex { return new(baton.RWMutex) }

// NewWaitGroup implements API.
func (Library[T]) NewWaitGroup() WaitGroup { return new(baton.WaitGroup) }
