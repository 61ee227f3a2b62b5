package host

import "unsafe"

// A Lock is a spin lock for sections of a few instructions. Taking it costs one
// atomic instruction and releasing it none, which is why nobody can sleep on it.
//
// Its word also tells those who only look how often it has been released, and
// two flags that the last holder left.
type Lock struct{ word Word }

// A Stamp is the word of a Lock at one moment.
type Stamp uint32

// The parts of a Stamp.
const (
	Held  Stamp = 1 << iota // somebody holds the lock
	FlagA                   // left by UnlockWith
	FlagB                   // left by UnlockWith
	turn                    // the lowest bit of the count of releases
)

// Since returns the number of releases between an earlier Stamp and s.
func (s Stamp) Since(earlier Stamp) int { return int((s&^(turn-1) - earlier&^(turn-1)) / turn) }

// Lock takes l. It is a full memory barrier, and pins the caller until Unlock.
//
//go:norace
func (l *Lock) Lock() {
	Pin()
	if free := l.word.Load() &^ uint32(Held); !l.word.CompareAndSwap(free, free|uint32(Held)) {
		l.contend()
	}
}

//go:norace
func (l *Lock) contend() {
	for {
		if free := uint32(l.Settled()); l.word.CompareAndSwap(free, free|uint32(Held)) {
			return
		}
	}
}

// TryLock takes l unless it stays held for about a microsecond.
func (l *Lock) TryLock() bool {
	Pin()
	for range 32 {
		if free := l.word.Load(); Stamp(free)&Held == 0 && l.word.CompareAndSwap(free, free|uint32(Held)) {
			return true
		}
		Pause(1)
	}
	Unpin()
	return false
}

// Unlock releases l.
//
//go:norace
func (l *Lock) Unlock() { l.UnlockWith(0) }

// UnlockWith releases l and leaves flags in its Stamp.
//
//go:norace
func (l *Lock) UnlockWith(flags Stamp) {
	Publish(&l.word, (l.word.Load()|uint32(turn-1))+1|uint32(flags))
	Unpin()
}

// Preset gives flags to a Lock that is not yet shared.
//
//go:norace
func (l *Lock) Preset(flags Stamp) { *(*uint32)(unsafe.Pointer(&l.word)) = uint32(flags) }

// Peek returns l's Stamp.
//
//go:norace
func (l *Lock) Peek() Stamp { return Stamp(l.word.Load()) }

// Settled waits until nobody holds l, and returns its Stamp at that moment.
//
//go:norace
func (l *Lock) Settled() Stamp {
	for tries := uint32(1); ; tries++ {
		if s := l.Peek(); s&Held == 0 {
			return s
		}
		if tries < 64 {
			Pause(min(tries, 8))
		} else {
			giveWay() // the holder has lost its thread or its core
		}
	}
}

// Publish stores v in w after all the caller's earlier loads and stores. Unlike
// w.Store, it may be passed by the caller's later loads.
//
// On amd64 an ordinary store has just that order, and Go's compiler does not
// move one store past another. Elsewhere it is an atomic store.
//
//go:norace
func Publish(w *Word, v uint32) {
	if totalStoreOrder {
		*(*uint32)(unsafe.Pointer(w)) = v
	} else {
		w.Store(v)
	}
}
