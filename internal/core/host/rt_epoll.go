//go:build batonruntime && linux && !android && (amd64 || arm64)

package host

import (
	"internal/runtime/syscall/linux"
	"unsafe"
)

// HasEpoll is true where baton has a poller of its own.
const HasEpoll = true

// An Epoll is an epoll instance, with an eventfd that interrupts waits on it.
type Epoll struct {
	fd, eventFD int32
	coarse      bool // the kernel, or a filter, refuses epoll_pwait2
	interrupted Word // the eventfd is readable, or about to be
}

// An Event says what a descriptor has become ready for.
type Event linux.EpollEvent

const interruptTag = 1<<64 - 1

// Tag returns the tag that the descriptor was added with.
func (e *Event) Tag() uint64 { return *(*uint64)(unsafe.Pointer(&e.Data)) }

// Readable reports whether a read would not block.
func (e *Event) Readable() bool {
	return e.Events&(linux.EPOLLIN|linux.EPOLLRDHUP|linux.EPOLLHUP|linux.EPOLLERR) != 0
}

// Writable reports whether a write would not block.
func (e *Event) Writable() bool { return e.Events&(linux.EPOLLOUT|linux.EPOLLHUP|linux.EPOLLERR) != 0 }

// Failed reports whether the descriptor has an error and nothing else.
func (e *Event) Failed() bool { return e.Events == linux.EPOLLERR }

// Open creates the descriptors.
func (e *Epoll) Open() {
	var errno uintptr
	if e.fd, errno = linux.EpollCreate1(linux.EPOLL_CLOEXEC); errno == 0 {
		e.eventFD, errno = linux.Eventfd(0, linux.EFD_CLOEXEC|linux.EFD_NONBLOCK)
	}
	if errno == 0 {
		errno = e.add(e.eventFD, linux.EPOLLIN, interruptTag)
	}
	if errno != 0 {
		println("baton: cannot create the poller: errno", errno)
		throw("baton: no poller")
	}
	var event Event
	_, errno = e.syscall(&event, 1, 0)
	e.coarse = errno != 0 && errno != _EINTR
}

// Owns reports whether fd is one of e's own descriptors.
func (e *Epoll) Owns(fd uintptr) bool { return fd == uintptr(e.fd) || fd == uintptr(e.eventFD) }

// Add has e report each change in fd's readiness, with tag.
func (e *Epoll) Add(fd, tag uint64) (errno uintptr) {
	return e.add(int32(fd), linux.EPOLLIN|linux.EPOLLOUT|linux.EPOLLRDHUP|linux.EPOLLET, tag)
}

func (e *Epoll) add(fd int32, events uint32, tag uint64) (errno uintptr) {
	event := linux.EpollEvent{Events: events}
	*(*uint64)(unsafe.Pointer(&event.Data)) = tag
	return linux.EpollCtl(e.fd, linux.EPOLL_CTL_ADD, fd, &event)
}

// Remove undoes Add. It can fail only if fd is closed, which has undone it too.
func (e *Epoll) Remove(fd uint64) {
	var unused linux.EpollEvent
	linux.EpollCtl(e.fd, linux.EPOLL_CTL_DEL, int32(fd), &unused)
}

// Interrupt ends the current or the next Wait that has a timeout.
func (e *Epoll) Interrupt() {
	if e.interrupted.CompareAndSwap(0, 1) {
		one := uint64(1)
		write1(uintptr(e.eventFD), noescape(unsafe.Pointer(&one)), 8)
	}
}

// Wait fills the start of events, and returns that. It waits for at most timeout.
func (e *Epoll) Wait(events []Event, timeout int64) []Event {
	var n, errno uintptr
	if timeout == 0 {
		n, errno = e.syscall(&events[0], len(events), 0)
	} else {
		n, errno = e.sleep(&events[0], len(events), min(timeout, 1e15))
	}
	switch errno {
	case 0:
	case _EINTR:
		return nil
	default:
		println("baton: waiting on epoll descriptor", e.fd, "failed: errno", errno)
		throw("baton: the poller failed")
	}
	for i := range n {
		if events[i].Tag() != interruptTag {
			continue
		}
		if timeout != 0 { // else it is meant for another
			var count uint64
			read(e.eventFD, noescape(unsafe.Pointer(&count)), 8)
			e.interrupted.Store(0) // an Interrupt since the read is served by this return
		}
		events[i] = events[n-1]
		return events[:n-1]
	}
	return events[:n]
}

//go:nosplit
func (e *Epoll) sleep(events *Event, room int, timeout int64) (n, errno uintptr) {
	getg().m.batonIdling = true
	entersyscallblock()
	n, errno = e.syscall(events, room, timeout)
	exitsyscall()
	return n, errno
}

const sysEpollPwait2 = 441 // since Linux 5.11

// syscall may not grow the stack, into which it passes pointers.
//
//go:nosplit
func (e *Epoll) syscall(events *Event, room int, timeout int64) (n, errno uintptr) {
	limit := timespec{tv_sec: timeout / 1e9, tv_nsec: timeout % 1e9}
	call, arg := uintptr(sysEpollPwait2), uintptr(unsafe.Pointer(&limit))
	if e.coarse {
		call, arg = linux.SYS_EPOLL_PWAIT, uintptr((timeout+Millisecond-1)/Millisecond)
	}
	n, _, errno = linux.Syscall6(call, uintptr(e.fd), uintptr(unsafe.Pointer(events)), uintptr(room), arg, 0, 0)
	return n, errno
}
