package host

import "unsafe"

// A Shape is the fastest correct way to copy values of some Type.
type Shape uint8

const (
	shapeEmpty Shape = iota // no bytes
	shapeWord               // one aligned word that is no pointer
	shapePair               // two such words
	shapeBytes              // anything else without pointers

	shapePointer   // one pointer
	shapeString    // a pointer, then a word that is none
	shapeInterface // an interface value
	shapeMixed     // anything else with pointers
)

const (
	wordSize      = unsafe.Sizeof(uintptr(0))
	kindInterface = 20 // reflect.Interface
)

type stringWords struct {
	p unsafe.Pointer
	n uintptr
}

// ShapeOf returns the Shape of t.
func ShapeOf(t *Type) Shape {
	aligned := uintptr(t.Align_) == wordSize
	switch {
	case t.Size_ == 0:
		return shapeEmpty
	case t.PtrBytes == 0 && aligned && t.Size_ == wordSize:
		return shapeWord
	case t.PtrBytes == 0 && aligned && t.Size_ == 2*wordSize:
		return shapePair
	case t.PtrBytes == 0:
		return shapeBytes
	case t.Size_ == wordSize:
		return shapePointer
	case t.Size_ == 2*wordSize && t.PtrBytes == wordSize:
		return shapeString
	case t.Kind_ == kindInterface:
		return shapeInterface
	}
	return shapeMixed
}

// Copy copies a value of type t, which has shape s, from src to dst.
//
// Escape analysis sees pointers flow from *src to the heap, whatever t is. So what a
// value points to escapes, and the value itself need not.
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
	case shapePair:
		*(*[2]uintptr)(dst) = *(*[2]uintptr)(src)
	case shapeBytes:
		memmove(dst, src, t.Size_)
	case shapePointer:
		*(*unsafe.Pointer)(dst) = *(*unsafe.Pointer)(src)
	case shapeString:
		*(*stringWords)(dst) = *(*stringWords)(src)
	case shapeInterface: // with methods or without, the layout is the same
		*(*any)(dst) = *(*any)(src)
	case shapeMixed:
		typedmemmove(t, dst, src)
	}
}

// Move is Copy, unless dst is nil, and then Forget of src.
//
//go:norace
func (s Shape) Move(t *Type, dst, src unsafe.Pointer) {
	if s == shapeWord && dst != nil {
		*(*uintptr)(dst) = *(*uintptr)(src)
	} else {
		s.moveOther(t, dst, src)
	}
}

//go:norace
func (s Shape) moveOther(t *Type, dst, src unsafe.Pointer) {
	switch {
	case dst == nil:
	case s == shapePointer:
		*(*unsafe.Pointer)(dst), *(*unsafe.Pointer)(src) = *(*unsafe.Pointer)(src), nil
		return
	case s == shapeString:
		*(*stringWords)(dst), *(*stringWords)(src) = *(*stringWords)(src), stringWords{}
		return
	case s == shapeInterface:
		*(*any)(dst), *(*any)(src) = *(*any)(src), nil
		return
	default:
		s.copyOther(t, dst, src)
	}
	s.Forget(t, src)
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
//go:noinline
//go:norace
func (s Shape) Zero(t *Type, p unsafe.Pointer) {
	switch s {
	case shapeEmpty:
	case shapePointer:
		*(*unsafe.Pointer)(p) = nil
	case shapeString:
		*(*stringWords)(p) = stringWords{}
	default:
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

// EscapeTargets is Escape(*p), without the copy.
//
//go:norace
func EscapeTargets[T any](p *T) {
	if escape.never {
		escape.sink = *p
	}
}

// KeepAlive keeps what p points to from being collected before the call.
func KeepAlive[T any](p *T) { Escape(p) }

var escape struct {
	never bool
	sink  any
}

// CopyRun is Copy for n values that lie side by side.
//
//go:norace
func (s Shape) CopyRun(t *Type, dst, src unsafe.Pointer, n int) {
	if s < shapePointer {
		memmove(dst, src, uintptr(n)*t.Size_)
		return
	}
	for i := range uintptr(n) {
		s.copyOther(t, unsafe.Add(dst, i*t.Size_), unsafe.Add(src, i*t.Size_))
	}
}

// ForgetRun is Forget for n values that lie side by side.
//
//go:norace
func (s Shape) ForgetRun(t *Type, p unsafe.Pointer, n int) {
	for i := uintptr(0); s >= shapePointer && i < uintptr(n); i++ {
		s.Zero(t, unsafe.Add(p, i*t.Size_))
	}
}
