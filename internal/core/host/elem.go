package host

import "unsafe"

// A Shape is the fastest correct way to copy values of some Type.
type Shape uint8

const (
	shapeEmpty   Shape = iota // no bytes
	shapeWord                 // one aligned word that is no pointer
	shapeBytes                // anything else without pointers
	shapePointer              // one pointer
	shapeMixed                // anything else with pointers
)

const wordSize = unsafe.Sizeof(uintptr(0))

// ShapeOf returns the Shape of t.
func ShapeOf(t *Type) Shape {
	switch {
	case t.Size_ == 0:
		return shapeEmpty
	case t.PtrBytes != 0 && t.Size_ == wordSize:
		return shapePointer
	case t.PtrBytes != 0:
		return shapeMixed
	case t.Size_ == wordSize && uintptr(t.Align_) == wordSize:
		return shapeWord
	}
	return shapeBytes
}

// Copy copies a value of type t, which has shape s, from src to dst.
//
// It hides from escape analysis that pointers flow from src to dst: the caller
// must have made what *src points to escape.
//
//go:norace
func (s Shape) Copy(t *Type, dst, src unsafe.Pointer) {
	if s == shapeWord {
		*(*uintptr)(dst) = *(*uintptr)(src)
	} else {
		s.copyOther(t, dst, src)
	}
}

//go:norace
func (s Shape) copyOther(t *Type, dst, src unsafe.Pointer) {
	switch s {
	case shapePointer:
		*(*unsafe.Pointer)(dst) = *(*unsafe.Pointer)(NoEscape(src))
	case shapeBytes:
		memmove(dst, src, t.Size_)
	case shapeMixed:
		typedmemmove(t, dst, src)
	}
}

// Forget drops the pointers in the value at p, so that it keeps nothing alive.
//
//go:norace
func (s Shape) Forget(t *Type, p unsafe.Pointer) {
	if s >= shapePointer {
		s.Zero(t, p)
	}
}

// Zero clears the value at p.
//
//go:norace
func (s Shape) Zero(t *Type, p unsafe.Pointer) {
	if s == shapePointer {
		*(*unsafe.Pointer)(p) = nil
	} else {
		typedmemclr(t, p)
	}
}

// New allocates n zero values of type t, side by side.
func New(t *Type, n int) unsafe.Pointer { return newarray(t, n) }

// Escape makes the compiler put what v points to in the heap. It compiles to one
// test of a flag.
//
//go:norace
func Escape[T any](v T) {
	if escape.never {
		escape.sink = v
	}
}

// KeepAlive keeps what p points to from being collected before the call.
func KeepAlive[T any](p *T) { Escape(p) }

var escape struct {
	never bool
	sink  any
}

// NoEscape returns p, hidden from escape analysis. The result must not outlive
// the frame that p may point into, nor be stored in the heap.
//
//go:nosplit
//go:nocheckptr
//go:norace
func NoEscape(p unsafe.Pointer) unsafe.Pointer {
	x := uintptr(p)
	return *(*unsafe.Pointer)(unsafe.Pointer(&x))
}
