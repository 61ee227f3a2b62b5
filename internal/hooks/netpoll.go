//go:build batonruntime

package hooks

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/poll"
)

var (
	ownPoller bool
	poller    host.Pointer[poll.Poller] // nil until the program opens a descriptor
)

func chooseNetpoll() {
	switch choice := gogetenv("BATON_NETPOLL"); choice {
	case "":
		ownPoller = host.HasEpoll
	case "host":
	default:
		print("baton: BATON_NETPOLL is ", choice, "; it must be host, or empty\n")
		exit(2)
	}
}

// Polls reports whether baton's poller serves package internal/poll.
func Polls() bool { return ownPoller }

// StartPoller is called once, before the other functions here.
func StartPoller() {
	if ownPoller {
		poller.Store(poll.New(scheduler))
	}
}

// IsPollerFD reports whether fd belongs to baton's poller.
func IsPollerFD(fd uintptr) bool {
	p := poller.Load()
	return p != nil && p.Owns(fd)
}

// PollOpen returns a handle for fd.
func PollOpen(fd uintptr) (handle unsafe.Pointer, errno int) {
	d, e := poller.Load().Open(fd)
	return unsafe.Pointer(d), int(e)
}

// Desc returns what a handle stands for.
func Desc(handle unsafe.Pointer) *poll.Desc { return (*poll.Desc)(handle) }

// Side returns the half of a handle that mode, 'r' or 'w', names.
func Side(handle unsafe.Pointer, mode int) *poll.Side {
	if mode == 'r' {
		return &Desc(handle).Read
	}
	return &Desc(handle).Write
}

// SetDeadline sets the deadline of one half of a handle or, for 'r'+'w', of both.
func SetDeadline(handle unsafe.Pointer, d int64, mode int) {
	if mode != 'w' {
		Desc(handle).Read.SetDeadline(d)
	}
	if mode != 'r' {
		Desc(handle).Write.SetDeadline(d)
	}
}
