//go:build !batonruntime

package host

import (
	"reflect"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// Atomic variables.
type (
	// Word is an atomic uint32.
	Word = atomic.Uint32
	// Int64 is an atomic int64.
	Int64 = atomic.Int64
	// Pointer is an atomic *T.
	Pointer[T any] = atomic.Pointer[T]
)

const totalStoreOrder = runtime.GOARCH == "amd64"

// A Type is the head of the runtime's description of a type, which
// [reflect.Type] points to.
type Type struct {
	Size_    uintptr
	PtrBytes uintptr // the length of the prefix that holds pointers
	_        uint32
	_        uint8
	Align_   uint8
	_        uint8
	Kind_    uint8
}

// TypeFor returns the Type of T.
func TypeFor[T any]() *Type {
	t := reflect.TypeFor[T]()
	return (*Type)((*[2]unsafe.Pointer)(unsafe.Pointer(&t))[1])
}

// The runtime marks each function below as open to linknames, and promises to
// keep its signature (go.dev/issue/67401).

// Now returns the monotonic time in nanoseconds.
//
//go:linkname Now runtime.nanotime
func Now() int64

// Pause idles the processor for n short moments, as a spin loop should.
//
//go:linkname Pause runtime.procyield
func Pause(n uint32)

// NoEscape returns p, hidden from escape analysis. The result must not outlive the
// frame that p may point into, nor be stored in the heap. It is a real call: were it
// inlined, the compiler could hold p as an integer while the stack moves.
//
//go:linkname NoEscape runtime.noescape
//go:noescape
func NoEscape(p unsafe.Pointer) unsafe.Pointer

//go:linkname rand32 runtime.cheaprand
func rand32() uint32

//go:linkname newarray runtime.newarray
func newarray(t *Type, n int) unsafe.Pointer

//go:linkname memmove runtime.memmove
//go:noescape
func memmove(dst, src unsafe.Pointer, n uintptr)

//go:linkname typedmemmove runtime.typedmemmove
//go:noescape
func typedmemmove(t *Type, dst, src unsafe.Pointer)

//go:linkname typedmemclr reflect.typedmemclr
//go:noescape
func typedmemclr(t *Type, p unsafe.Pointer)

//go:linkname procPin runtime.procPin
func procPin() int

//go:linkname procUnpin runtime.procUnpin
func procUnpin()

//go:linkname semacquire sync.runtime_Semacquire
func semacquire(s *uint32)

//go:linkname semrelease sync.runtime_Semrelease
func semrelease(s *uint32, handoff bool, skipframes int)

//go:linkname getLabels runtime/pprof.runtime_getProfLabel
func getLabels() unsafe.Pointer

//go:linkname setLabels runtime/pprof.runtime_setProfLabel
func setLabels(labels unsafe.Pointer)

// A Fault is a panic value like those of the runtime's own channels.
type Fault string

func (f Fault) Error() string { return string(f) }

// RuntimeError makes a Fault a [runtime.Error].
func (Fault) RuntimeError() {}

// A ChanNote is what the host keeps in a channel. Here that is a variable which
// each send reads and close writes, for the race detector to see.
type ChanNote struct {
	closed bool //nolint:unused // but for the race detector
	_      uintptr
}

// Pin keeps the core from descheduling the caller until Unpin. The library
// never stops a running G, so there is nothing to do.
func Pin() {}

// Unpin undoes Pin.
func Unpin() {}

// See Lock.
const wanted = 2

// giveWay is for a wait that has lasted for so many tries. Either the host or the kernel may
// have stopped the lock's holder.
func giveWay(tries uint32) {
	if tries%2 == 0 {
		runtime.Gosched()
	} else {
		yieldCore()
	}
}

// Wanted reports false: the library cannot see the host's queues.
func Wanted() bool { return false }

// Breathe lets the host run its other goroutines, which a chain of Switches
// would starve.
func Breathe() { runtime.Gosched() }

// CPUs returns the number of processors that the process may use.
func CPUs() int { return runtime.NumCPU() }

// A package that does not import sync/atomic can inline only those of its methods that this
// one has inlined.
var _ = func(w *Word, n *Int64) {
	w.Store(w.Add(w.Swap(w.Load())))
	n.Store(n.Add(n.Load()))
}
