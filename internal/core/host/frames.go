package host

import "unsafe"

// A Frame is one call.
type Frame struct {
	Function, File string
	Line           int
}

// walkFrames stores up to n return addresses from pcs on, starting at the frame pointer
// fp, in a stack that ends at top. A frame pointer points to the one before it, and the
// return address is above that. The stack cannot move meanwhile, as nothing here is called.
//
//go:nosplit
//go:nocheckptr
//go:norace
func walkFrames(fp unsafe.Pointer, top uintptr, pcs *uintptr, n int) (found int) {
	for ; fp != nil && found < n; found++ {
		*(*uintptr)(unsafe.Add(unsafe.Pointer(pcs), uintptr(found)*wordSize)) = *(*uintptr)(unsafe.Add(fp, wordSize))
		next := *(*uintptr)(fp)
		if next <= uintptr(fp) || next >= top {
			return found + 1
		}
		fp = unsafe.Add(fp, next-uintptr(fp))
	}
	return found
}

// InStd reports whether a source file is of the standard library.
func InStd(file string) bool {
	root := runtimeFile()
	for slashes := 0; slashes < 2 && root != ""; root = root[:len(root)-1] { // runtime/x.go
		if root[len(root)-1] == '/' {
			slashes++
		}
	}
	if root != "" {
		return len(file) > len(root) && file[:len(root)] == root
	}
	for i := range len(file) { // under -trimpath, only a module's path begins with a domain
		if file[i] == '.' || file[i] == '/' {
			return file[i] == '/'
		}
	}
	return false
}
