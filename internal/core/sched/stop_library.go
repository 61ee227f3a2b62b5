//go:build !batonruntime

package sched

import (
	"time"

	"github.com/baton/baton/internal/core/host"
)

// Stop ends every goroutine of s, which has no Gs and will get none. The caller is not
// one of them.
//
// Some may still be on their way to sleep, so it sweeps until all have gone:
//
//  1. With no timer left, the sentry gives up its P.
//  2. Free carriers and sleeping Ms are dismissed.
//  3. With no P in use, sysmon exits.
//  4. The idle Ps are withdrawn, so that a late wake starts no M.
func (s *Scheduler) Stop() {
	for ; !s.seal(); time.Sleep(100 * time.Microsecond) {
		s.free.trimmer.Stop()
		var seated, sleeping freeStack
		for _, p := range s.allPs() {
			if p.lock.Visit() {
				p.free.moveTo(&seated, p.free.n)
				p.lock.Unlock()
			}
		}
		s.free.lock.Lock()
		s.free.stack.moveTo(&seated, s.free.stack.n)
		s.free.lock.Unlock()
		s.idle.lock.Lock()
		s.idle.ms.moveTo(&sleeping, s.idle.ms.n)
		s.unlockAfterIdling()
		seated.dismiss(host.Dismiss)
		sleeping.dismiss(host.Wake)
	}
}

// seal takes the last step of Stop, if the others are over. Whoever takes a P starts
// sysmon before releasing this lock, so is counted.
func (s *Scheduler) seal() (sealed bool) {
	s.idle.lock.Lock()
	if sealed = s.program.Goroutines.Load() == 0; sealed {
		s.idle.ps = nil
	}
	s.idle.lock.Unlock()
	return sealed
}
