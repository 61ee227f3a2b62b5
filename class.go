package baton

import (
	"fmt"
	"time"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Class is a set of Gs with a priority and a weight. Gs that its Gs start are in it too.
//
// A G of higher priority runs first: a running G gives way at its next [Checkpoint], start
// of a G, send, receive, select or wait. So that they do not starve, the lower priorities
// get about 5% of the time between them. Classes of equal priority share time by weight,
// however many Gs each has. Gs of no Class count as one of priority 0 and weight 1.
//
// In a program built by the baton command, go statements inherit the Class too, and
// a G is interrupted wherever it is. Elsewhere, where each G is an ordinary goroutine (see
// the package's documentation), and under a search of schedules, a Class has no effect and
// no statistics.
type Class struct {
	name string
	core coreClass
}

// A ClassOption sets up a Class.
type ClassOption func(*classConfig)

type classConfig struct{ priority, weight int }

// Priority sets a Class's priority. The default is 0, and it may be negative.
func Priority(p int) ClassOption { return func(c *classConfig) { c.priority = p } }

// Weight sets a Class's weight, from 1, the default, to 1024.
func Weight(w int) ClassOption {
	if w < 1 || w > sched.MaxWeight {
		panic(fmt.Sprintf("baton: Weight is %d; it must be from 1 to %d", w, sched.MaxWeight))
	}
	return func(c *classConfig) { c.weight = w }
}

// NewClass returns a Class of the process's scheduler: never of a [Runtime].
func NewClass(name string, options ...ClassOption) *Class {
	config := classConfig{weight: 1}
	for _, option := range options {
		option(&config)
	}
	return &Class{name, newCoreClass(config)}
}

// Name returns the name that c was given.
func (c *Class) Name() string { return c.name }

// Go runs f as a new G in c.
func (c *Class) Go(f func()) {
	switch {
	case f == nil:
		panic("baton: Class.Go of a nil function")
	case c.core == nil || host.InBubble():
		go f()
	default:
		c.start(f)
	}
}

// ClassStats says what the Gs of a Class have had.
type ClassStats struct {
	// CPU is the time for which they have run.
	CPU time.Duration
	// Delays counts their waits for a turn. Delays[i] is of those shorter than 1<<i
	// microseconds and not counted before; the last has all the longer ones too.
	Delays [sched.DelayBuckets]uint64
}

// Stats returns the figures so far.
func (c *Class) Stats() ClassStats {
	if c.core == nil {
		return ClassStats{}
	}
	cpu, delays := c.stats()
	return ClassStats{time.Duration(cpu), delays}
}

// Delay returns a time that the given fraction of the delays, such as 0.99, were shorter than.
func (s ClassStats) Delay(fraction float64) time.Duration {
	if !(fraction >= 0 && fraction <= 1) {
		panic(fmt.Sprintf("baton: Delay of the fraction %v; it must be from 0 to 1", fraction))
	}
	var total, below uint64
	for _, n := range s.Delays {
		total += n
	}
	for i, n := range s.Delays {
		if below += n; n > 0 && float64(below) >= fraction*float64(total) {
			return time.Microsecond << i
		}
	}
	return 0
}
