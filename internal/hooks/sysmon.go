//go:build batonruntime

package hooks

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// The host's monitor thread is baton's sysmon too.
var (
	tender     host.Helper
	alertUntil int64 // the monitor hurries until then, as Gs have been blocking
)

const (
	alertTime  = host.Millisecond
	alertPause = 20 // microseconds
)

func tend() {
	for {
		tender.Rest()
		scheduler.Tend()
	}
}

// SysmonPause stands in for the sleep between the monitor's rounds.
func SysmonPause(usec uint32) {
	switch {
	case !Booted():
	case nanotime() < alertUntil:
		usec = alertPause
	default:
		usec = sched.SysmonPeriod / host.Microsecond
	}
	usleep(usec)
}

// SysmonRound stands in for retake, with which the monitor takes the host's Ps
// from threads that are in system calls.
func SysmonRound(now int64) uint32 {
	taken := retake(now)
	if !Booted() {
		return taken
	}
	if taken > 0 {
		alertUntil = now + alertTime
	}
	host.HoldHeap()
	_, work := scheduler.Inspect(now)
	observe(now)
	host.ReleaseHeap()
	if work {
		tender.Kick()
	}
	return taken
}

// SysmonWakeTime stands in for timeSleepUntil, when the host is idle and its
// monitor is about to sleep for long. It must not while a blocked G has a P. And if
// Gs keep running now and then, being woken each time costs more than staying up.
func SysmonWakeTime() int64 {
	if Booted() && (schedTrace.interval > 0 || scheduler.Stirred() || scheduler.Active()) {
		return 0
	}
	return timeSleepUntil()
}
