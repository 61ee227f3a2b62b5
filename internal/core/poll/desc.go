//go:build batonruntime

package poll

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/core/timer"
)

// A Desc is a descriptor that is being watched. Package internal/poll lets at most
// one G at a time wait on each of its Sides.
type Desc struct {
	lock    host.Lock // guards uses, closing, failed, and the Sides but for their timers
	uses    uint32
	open    bool
	closing bool
	failed  bool

	Read, Write Side

	poller   *Poller
	index    uint32
	fd       uint64
	nextFree *Desc
}

// A Side is the reading or the writing half of a Desc, and the Action of its own
// deadline.
type Side struct {
	desc     *Desc
	waiter   *sched.G
	ready    bool // the kernel has said so since the last Reset or Wait
	expired  bool
	deadline timer.Timer
}

// A Status is the result of Reset or Wait, numbered as internal/poll expects.
type Status int

// The Statuses.
const (
	OK Status = iota
	Closing
	Expired
	NotPollable
)

func newDesc(p *Poller, index int) *Desc {
	d := &Desc{poller: p, index: uint32(index)}
	d.Read.desc, d.Read.deadline.Action = d, &d.Read
	d.Write.desc, d.Write.deadline.Action = d, &d.Write
	return d
}

// deliver adds the Gs that waited for e to ready, and returns their number.
func (d *Desc) deliver(e *host.Event, ready *sched.List) (woken int64) {
	d.lock.Lock()
	if uint32(e.Tag()>>32) == d.uses {
		d.failed = e.Failed()
		if e.Readable() {
			d.Read.ready = true
			woken += d.Read.release(ready)
		}
		if e.Writable() {
			d.Write.ready = true
			woken += d.Write.release(ready)
		}
	}
	d.lock.Unlock()
	return woken
}

// release moves the waiter of the locked Side, if it has one, to ready.
func (s *Side) release(ready *sched.List) (woken int64) {
	if s.waiter == nil {
		return 0
	}
	ready.Push(s.waiter)
	s.waiter = nil
	return 1
}

// State returns d's descriptor, if it is open, and whether Gs wait on it. It is a hint.
func (d *Desc) State() (fd uintptr, open, reading, writing bool) {
	return uintptr(d.fd), d.open, d.Read.waiter != nil, d.Write.waiter != nil
}

// Shut ends the waits on d, and refuses new ones.
func (d *Desc) Shut() {
	var ready sched.List
	d.lock.Lock()
	d.closing = true
	woken := d.Read.release(&ready) + d.Write.release(&ready)
	d.unlockAndReady(&ready, woken)
}

func (d *Desc) unlockAndReady(ready *sched.List, woken int64) {
	d.lock.Unlock()
	if woken > 0 {
		ready.Ready(sched.Other)
		d.poller.waiters.Add(-woken)
	}
}

// Close stops watching d, which has been Shut and which nobody uses any more.
func (d *Desc) Close() {
	d.poller.kernel.Remove(d.fd)
	d.Read.deadline.Stop()
	d.Write.deadline.Stop()
	d.recycle()
}

func (d *Desc) recycle() {
	d.lock.Lock()
	d.uses++
	d.open = false
	d.closing, d.failed, d.Read.ready, d.Write.ready = false, false, false, false
	d.lock.Unlock()
	p := d.poller
	p.lock.Lock()
	d.nextFree, p.free = p.free, d
	p.lock.Unlock()
}

func (s *Side) status() Status {
	switch d := s.desc; {
	case d.closing:
		return Closing
	case s.expired:
		return Expired
	case d.failed && s == &d.Read: // a writer learns more from its next system call
		return NotPollable
	}
	return OK
}

// Reset forgets past readiness, as the caller is about to try the descriptor.
func (s *Side) Reset() Status {
	s.desc.lock.Lock()
	status := s.status()
	if status == OK {
		s.ready = false
	}
	s.desc.lock.Unlock()
	return status
}

// Wait parks the caller until s has become ready, or cannot.
func (s *Side) Wait() Status {
	d, self := s.desc, sched.Self()
	d.lock.Lock()
	status := s.status()
	for status == OK && !s.ready {
		s.waiter = self
		d.poller.waiters.Add(1)
		d.lock.Unlock()
		// Sysmon takes a P and then reads waiters. On arm64 only an atomic load, as in
		// Waiting, keeps the plain one in HasP from passing the Add.
		if d.poller.Waiting() && !self.HasP() {
			d.poller.s.WatchNetwork()
		}
		self.Park(host.Polling)
		if d.lock.Lock(); !s.ready {
			status = s.status()
		}
	}
	if status == OK {
		s.ready = false
	}
	d.lock.Unlock()
	return status
}

// SetDeadline makes s expire after d: never if d is zero, and now if negative.
func (s *Side) SetDeadline(d int64) {
	switch {
	case d > 0:
		s.deadline.Set(s.desc.poller.s.Timers(sched.Current()), host.After(d), 0)
	case d == 0:
		s.deadline.Stop()
	default:
		s.Fire(0) // an earlier deadline may fire too, to no effect
	}
}

// Fire makes s expire.
func (s *Side) Fire(int64) {
	var ready sched.List
	s.desc.lock.Lock()
	s.expired = true
	s.desc.unlockAndReady(&ready, s.release(&ready))
}

// Retract undoes Fire, as s is given a new deadline.
func (s *Side) Retract() bool {
	s.desc.lock.Lock()
	s.expired = false
	s.desc.lock.Unlock()
	return false
}
