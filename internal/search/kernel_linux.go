//go:build batonruntime && batonsearch

package search

import (
	"internal/goarch"
	"internal/runtime/syscall/linux"
	"unsafe"

	"github.com/baton/baton/internal/core/poll"
)

// Numbers of system calls, on amd64 and arm64.
const (
	sysIoctl       = 16*goarch.IsAmd64 + 29*goarch.IsArm64
	sysFstat       = 5*goarch.IsAmd64 + 80*goarch.IsArm64
	sysGetsockname = 51*goarch.IsAmd64 + 204*goarch.IsArm64
	sysGetpeername = 52*goarch.IsAmd64 + 205*goarch.IsArm64
	sysGetsockopt  = 55*goarch.IsAmd64 + 209*goarch.IsArm64
	sysWaitid      = 247*goarch.IsAmd64 + 95*goarch.IsArm64
)

// The kernel writes here, as a stack could move. Sysmon has its own.
var (
	answer       [32]uint64
	answerLength uint32
	statText     [512]byte
)

func ask(call, a, b, c, d, e uintptr) (ok bool) {
	clear(answer[:])
	answerLength = uint32(unsafe.Sizeof(answer))
	_, _, errno := linux.Syscall6(call, a, b, c, d, e, 0)
	return errno == 0
}

func answerAt() uintptr { return uintptr(unsafe.Pointer(&answer)) }
func lengthAt() uintptr { return uintptr(unsafe.Pointer(&answerLength)) }

// hasChildren reports whether any subprocess has not been waited for.
func hasChildren() bool {
	const anyChild, noHang, exited, noWait = 0, 1, 4, 1 << 24
	return ask(sysWaitid, anyChild, 0, answerAt(), noHang|exited|noWait, 0)
}

// threadSleeps reports whether the thread is in an interruptible sleep: proc_pid_stat(5).
func threadSleeps(thread uint64) bool {
	var digits [20]byte
	id, n := itoa(digits[:], thread), 0
	for _, part := range [...]string{"/proc/self/task/", unsafe.String(&id[0], len(id)), "/stat\x00"} {
		for i := range len(part) {
			statText[n] = part[i]
			n++
		}
	}
	fd := open(&statText[0], _O_RDONLY|_O_CLOEXEC, 0)
	if fd < 0 {
		return true
	}
	end := read(fd, unsafe.Pointer(&statText), int32(len(statText))) - 3
	closefd(fd)
	for end > 0 && statText[end] != ')' { // of the thread's name
		end--
	}
	return end > 0 && statText[end+2] == 'S'
}

// An end is one end of a connection or a pipe.
type end struct {
	kind        endKind
	own, peer   address
	inode       [2]uint64
	unsent      bool
	read, write bool // Gs wait on it
}

type endKind uint8

const (
	foreign endKind = iota // a terminal, a watch, a socket of another process
	local                  // a Unix socket whose peer is this process
	pipe
	unconnected // a listener, or a socket for datagrams
	connected
)

// An address is a port, and the last four bytes of a host: IPv6 sockets take IPv4 peers.
type address struct {
	port uint16
	host uint32
}

func addressOf(call, fd uintptr) (a address, family uint16, ok bool) {
	const inet6 = 10
	ok = ask(call, fd, answerAt(), lengthAt(), 0, 0)
	family, a.port, a.host = uint16(answer[0]), uint16(answer[0]>>16), uint32(answer[0]>>32)
	if family == inet6 {
		a.host = uint32(answer[2] >> 32)
	}
	return a, family, ok
}

func examine(fd uintptr) (e end) {
	const unix, socketLevel, peerCredentials, unsentBytes = 1, 1, 17, 0x894b
	var family uint16
	var ok bool
	if e.own, family, ok = addressOf(sysGetsockname, fd); !ok {
		if ask(sysFstat, fd, answerAt(), 0, 0, 0) && answer[3*goarch.IsAmd64+2*goarch.IsArm64]&0o170000 == 0o010000 {
			e.kind, e.inode = pipe, [2]uint64{answer[0], answer[1]}
		}
		return e
	}
	switch e.peer, _, ok = addressOf(sysGetpeername, fd); {
	case !ok:
		e.kind = unconnected
	case family != unix:
		e.kind, e.unsent = connected, ask(sysIoctl, fd, unsentBytes, answerAt(), 0, 0) && answer[0] != 0
	case ask(sysGetsockopt, fd, socketLevel, peerCredentials, answerAt(), lengthAt()) && int(uint32(answer[0])) == getpid():
		e.kind = local
	}
	return e
}

// lastWait is the answer of externalWait, while no system call has been made.
var lastWait struct {
	calls uint64
	cause string
	valid bool
}

// externalWait says if a G waits on a descriptor that can become ready while no G runs.
func externalWait() string {
	poller, _ := scheduler.Network().(*poll.Poller)
	if poller == nil || !poller.Waiting() {
		return ""
	}
	if !lastWait.valid || lastWait.calls != systemCalls || lastWait.cause != "" {
		lastWait.valid, lastWait.calls, lastWait.cause = true, systemCalls, surveyEnds(poller.Descs())
		before := schedule.Runnable.Len()
		if pollNetwork(0); schedule.Runnable.Len() > before {
			return "the kernel was slow to deliver over loopback"
		}
	}
	return lastWait.cause
}

func surveyEnds(descs []*poll.Desc) string {
	ends := make([]end, len(descs))
	for i, d := range descs {
		if fd, open, reading, writing := d.State(); open {
			ends[i] = examine(fd)
			ends[i].read, ends[i].write = reading, writing
		}
	}
	for i := range ends {
		if e := &ends[i]; (e.read || e.write) && !e.settled(ends) {
			return "a goroutine waited on a descriptor whose other end is outside the process"
		}
	}
	return ""
}

// settled reports whether only this process can end the wait on e, and has not begun to.
func (e *end) settled(all []end) bool {
	switch e.kind {
	case foreign:
		return false
	case local:
		return true
	case unconnected:
		return !e.write && plan.search // else the program may be a server for others
	}
	for i := range all {
		switch other := &all[i]; {
		case other == e:
		case e.kind == pipe && other.kind == pipe && other.inode == e.inode:
			return true
		case e.kind == connected && other.kind == connected && other.own == e.peer && other.peer == e.own:
			return (!e.read || !other.unsent) && (!e.write || !other.read)
		}
	}
	for i := range all { // the other end has not been accepted
		if other := &all[i]; e.kind == connected && other.kind == unconnected && other.own.port == e.peer.port && e.own.host == e.peer.host {
			return true
		}
	}
	return false
}
