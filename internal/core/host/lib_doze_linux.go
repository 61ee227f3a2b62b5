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

// doze sleeps for at most d while w holds v. To the host the caller is still
// running; the signal with which the host preempts it ends the sleep. Every
// error means "woke early".
func doze(w *Word, v uint32, d int64) {
	timeout := syscall.NsecToTimespec(d)
	_, _, _ = syscall.RawSyscall6(syscall.SYS_FUTEX, uintptr(unsafe.Pointer(w)), futexWait, uintptr(v), uintptr(unsafe.Pointer(&timeout)), 0, 0)
}

// rouse ends a doze on w.
func rouse(w *Word) {
	_, _, _ = syscall.RawSyscall6(syscall.SYS_FUTEX, uintptr(unsafe.Pointer(w)), futexWake, 1, 0, 0, 0)
}
