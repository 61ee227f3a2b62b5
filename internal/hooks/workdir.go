//go:build batonruntime && linux && (amd64 || arm64)

package hooks

import (
	"internal/goarch"
	"internal/runtime/syscall/linux"
	"unsafe"
)

const sysGetcwd = 79*goarch.IsAmd64 + 17*goarch.IsArm64

var workingDirRoom [4096]byte

// workingDir returns the working directory and a slash, or nothing.
func workingDir() string {
	room := &workingDirRoom
	n, _, errno := linux.Syscall6(sysGetcwd, uintptr(unsafe.Pointer(room)), uintptr(len(room)), 0, 0, 0, 0)
	if errno != 0 || room[0] != '/' {
		return ""
	}
	return string(room[:n-1]) + "/"
}
