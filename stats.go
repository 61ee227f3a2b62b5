package baton

import "github.com/baton/baton/internal/core/sched"

// Stats counts what a scheduler has done.
type Stats = sched.Stats

// ReadStats returns the counts of the process's scheduler. To publish them:
//
//	expvar.Publish("baton", expvar.Func(func() any { return baton.ReadStats() }))
func ReadStats() Stats { return readStats() }
