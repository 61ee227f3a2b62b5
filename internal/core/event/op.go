// Package event names what Gs do.
package event

// An Op is an operation before which deterministic mode may switch Gs. Replay tokens
// hold hashes of these numbers: add new ones at the end.
type Op uint8

// The Ops.
const (
	Start   Op = iota // a G begins
	Proceed           // it goes on after making another runnable
	Wake              // it goes on after a wait
	Go
	Yield
	Sleep
	Now
	SetTimer
	Stall // the clock overtakes runnable Gs
	IO
	Send
	Recv
	Close
	Select
	Try // a send, receive or select with a default case
	Len
	Lock
	Unlock
	TryLock
	RLock
	RUnlock
	GroupAdd
	GroupWait
	CondWait
	CondSignal
	Once
	MapLoad
	MapStore
	Pool
	Load
	Store
	CompareAndSwap
	ops
)

var names = [ops]string{
	"start", "proceed", "wake", "go", "yield", "sleep", "read the clock", "set a timer", "stall", "I/O",
	"send", "receive", "close", "select", "try a channel", "len",
	"lock", "unlock", "try a lock", "read-lock", "read-unlock", "add to a WaitGroup", "wait for a WaitGroup",
	"wait on a Cond", "signal a Cond", "once", "load from a Map", "store in a Map", "use a Pool",
	"atomic load", "atomic write", "compare and swap",
}

func (op Op) String() string { return names[op] }

// OnChannel reports whether op acts on channels.
func (op Op) OnChannel() bool { return op >= Send && op <= Len }

// OnSync reports whether op is a method of one of package sync's types.
func (op Op) OnSync() bool { return op >= Lock && op <= Pool }

// Atomic reports whether op is from package sync/atomic.
func (op Op) Atomic() bool { return op >= Load }

// Reads reports whether op never changes its object.
func (op Op) Reads() bool {
	return op == Load || op == MapLoad || op == Len || op == Now || op == Yield
}
