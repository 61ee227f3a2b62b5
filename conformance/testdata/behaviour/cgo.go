// Package behaviour tests what Go promises of goroutines, on whichever runtime builds it.
package behaviour

/*
#include <stdint.h>
#include <unistd.h>
void callTwice(uintptr_t f);
*/
import "C"

import (
	"runtime/cgo"
	"unsafe"
)

//export callBack
func callBack(f C.uintptr_t) { cgo.Handle(f).Value().(func())() }

// callFromC has C call f on the caller's thread, and then on one of its own.
func callFromC(f func()) {
	h := cgo.NewHandle(f)
	defer h.Delete()
	C.callTwice(C.uintptr_t(h))
}

func readInC(fd int, b []byte) (int, error) {
	n, err := C.read(C.int(fd), unsafe.Pointer(&b[0]), C.size_t(len(b)))
	if n >= 0 {
		err = nil
	}
	return int(n), err
}
