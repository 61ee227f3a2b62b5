package host

import "unsafe"

// A Lock is a spin lock for sections of a few instructions. Taking it costs one
// atomic instruction and releasing it none, which is why nobody can sleep on it.
type Lock struct{ held Word }

// Lock takes l, and pins the caller until Unlock. No later atomic load passes it. On amd64
// no load does; on arm64 a plain one may.
//
//go:norace
func (l *Lock) Lock() {
	if Pin(); l.held.Swap(1) != 0 {
		l.contend()
	}
}

//go:norace
func (l *Lock) contend() {
	for l.Await(); l.held.Swap(1) != 0; {
		l.Await()
	}
}

// TryLock takes l unless it stays held for a short spin.
func (l *Lock) TryLock() bool {
	Pin()
	for range 32 {
		if !l.Held() && l.held.Swap(1) == 0 {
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
func (l *Lock) Unlock() {
	Publish(&l.held, 0)
	Unpin()
}

// Held reports whether somebody holds l.
//
//go:norace
func (l *Lock) Held() bool { return l.held.Load() != 0 }

// Await waits until nobody holds l. The caller then sees all that was done under it: taking
// l was atomic, so it is seen held until its release, which comes after those stores.
//
//go:norace
func (l *Lock) Await() {
	if l.Held() {
		AwaitChange(&l.held, 1)
	}
}

// AwaitChange spins while w holds v, which another thread is about to change.
//
//go:norace
func AwaitChange(w *Word, v uint32) {
	for tries := uint32(1); w.Load() == v; tries++ {
		if tries < 64 {
			Pause(min(tries, 8))
		} else {
			giveWay() // the other has lost its thread or its core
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

// Preset stores v in a Word that is not yet shared. Whatever shares it orders the store.
//
//go:norace
func Preset(w *Word, v uint32) { *(*uint32)(unsafe.Pointer(w)) = v }
