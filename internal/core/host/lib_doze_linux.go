//go:build !batonruntime

package host

import (
	"syscall"
	"unsafe"
)

const canDoze = true

// Operations of futex(2), private to the process.
const (
	futexWait = 128
	futexWake = 129
)

// doze sleeps for at most d while w holds v. Every error means "woke early".
//
// It gives the host its P at once. An ordinary system call keeps that unless it lasts for a tick
// of the host's monitor, and a P that is kept through doze after doze never polls the network.
func doze(w *Word, v uint32, d int64) {
	timeout := syscall.NsecToTimespec(d)
	waitWithoutP(w, v, &timeout)
}

// The stack can neither grow nor move between the two calls of the runtime.
//
//go:nosplit
//go:norace
//go:noinline
func waitWithoutP(w *Word, v uint32, timeout *syscall.Timespec) {
	entersyscallblock()
	_, _, _ = syscall.RawSyscall6(syscall.SYS_FUTEX, uintptr(unsafe.Pointer(w)), futexWait, uintptr(v), uintptr(unsafe.Pointer(timeout)), 0, 0)
	exitsyscall()
}

// The runtime keeps these open to linknames, as it does those of lib_runtime.go.

//go:linkname entersyscallblock runtime.entersyscallblock
func entersyscallblock()

//go:linkname exitsyscall runtime.exitsyscall
func exitsyscall()

// rouse ends a doze on w.
func rouse(w *Word) {
	_, _, _ = syscall.RawSyscall6(syscall.SYS_FUTEX, uintptr(unsafe.Pointer(w)), futexWake, 1, 0, 0, 0)
}

// yieldCore lets the kernel run another thread that waits for the caller's core.
func yieldCore() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
