//go:build batonruntime

package poll

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Poller is a [sched.Network].
//
// The kernel may report on a descriptor after it has been closed, and its number
// and its Desc reused. So each event carries the index of a Desc and how often
// that has been used; and Descs are never freed.
type Poller struct {
	s      *sched.Scheduler
	kernel host.Epoll
	descs  host.Pointer[[]*Desc]

	lock host.Lock // guards free, and the growth of descs
	free *Desc

	_        host.Pad
	waiters  host.Int64
	lastPoll host.Int64
	_        host.Pad
}

// New returns a Poller that feeds s.
func New(s *sched.Scheduler) *Poller {
	p := &Poller{s: s}
	p.descs.Store(new([]*Desc))
	p.kernel.Open()
	s.SetNetwork(p)
	return p
}

// Owns reports whether fd is one of the Poller's own descriptors.
func (p *Poller) Owns(fd uintptr) bool { return p.kernel.Owns(fd) }

// Open begins to watch fd.
func (p *Poller) Open(fd uintptr) (d *Desc, errno uintptr) {
	d = p.take()
	d.fd, d.open = uint64(fd), true
	if errno = p.kernel.Add(d.fd, uint64(d.uses)<<32|uint64(d.index)); errno != 0 {
		d.recycle()
		return nil, errno
	}
	return d, 0
}

func (p *Poller) take() *Desc {
	p.lock.Lock()
	d := p.free
	if d != nil {
		p.free = d.nextFree
	} else {
		all := new([]*Desc)
		d = newDesc(p, len(*p.descs.Load()))
		*all = host.Append(*p.descs.Load(), d)
		p.descs.Store(all)
	}
	p.lock.Unlock()
	return d
}

// Waiting reports whether any G waits for a descriptor.
func (p *Poller) Waiting() bool { return p.waiters.Load() > 0 }

// Descs returns every Desc, open or not.
func (p *Poller) Descs() []*Desc { return *p.descs.Load() }

// LastPoll returns when Poll last returned.
func (p *Poller) LastPoll() int64 { return p.lastPoll.Load() }

// Interrupt ends the current or the next Poll that has a timeout.
func (p *Poller) Interrupt() { p.kernel.Interrupt() }

// Poll waits for at most timeout, and returns the Gs to be readied.
func (p *Poller) Poll(timeout int64) (ready sched.List) {
	var room [128]host.Event
	events := p.kernel.Wait(room[:], timeout)
	p.lastPoll.Store(host.Now())
	descs := *p.descs.Load() // after Wait, so that it has every Desc that the kernel names
	var woken int64
	for i := range events {
		woken += descs[uint32(events[i].Tag())].deliver(&events[i], &ready)
	}
	if woken > 0 {
		p.waiters.Add(-woken)
	}
	return ready
}
