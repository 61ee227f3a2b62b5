//go:build batonruntime

package host

import (
	"internal/stringslite"
	"unsafe"
)

// A File is an open descriptor.
type File = int32

// Write writes n bytes from p, and reports whether it could.
func Write(f File, p unsafe.Pointer, n int) bool {
	for done := 0; done < n; {
		wrote := write1(uintptr(f), unsafe.Add(p, done), int32(min(n-done, 1<<30)))
		if wrote <= 0 && wrote != -4 { // EINTR
			return false
		}
		done += max(int(wrote), 0)
	}
	return true
}

// WriteAndClose reports whether it could do both.
func WriteAndClose(f File, text []byte) bool {
	ok := Write(f, unsafe.Pointer(unsafe.SliceData(text)), len(text))
	return closefd(f) == 0 && ok
}

// TakeEnv removes a variable from the environment, so that no subprocess has it. It must
// be called before package syscall is initialised.
func TakeEnv(name string) (value string, found bool) {
	for i, setting := range envs {
		if value, found = stringslite.CutPrefix(setting, name+"="); found {
			envs[i], envs = envs[len(envs)-1], envs[:len(envs)-1]
			return value, true
		}
	}
	return "", false
}
