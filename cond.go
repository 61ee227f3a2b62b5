//go:build !race && !baton

package baton

import (
	"sync"

	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/sema"
)

// A Cond is a condition variable, like [sync.Cond]. It must not be copied after use.
type Cond struct {
	// L is held while the condition is read or changed.
	L sync.Locker

	core sema.Cond
}

// NewCond returns a Cond with the lock l.
func NewCond(l sync.Locker) *Cond { return &Cond{L: l} }

// Wait unlocks c.L, waits for a Signal or a Broadcast, and locks c.L again.
func (c *Cond) Wait() {
	ticket := c.core.Draw()
	c.L.Unlock()
	c.core.Wait(ticket)
	c.L.Lock()
}

// Signal wakes the caller of Wait that has waited longest, if there is one.
func (c *Cond) Signal() {
	woken := c.core.Signal()
	woken.Ready(sched.Other)
}

// Broadcast wakes every caller of Wait.
func (c *Cond) Broadcast() {
	woken := c.core.Broadcast()
	woken.Ready(sched.Other)
}
