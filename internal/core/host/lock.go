package host

import "unsafe"

// A Lock is a spin lock for sections of a few instructions. Taking it costs one
// atomic instruction and releasing it none, which is why nobody can sleep on it.
//
// The library cannot pin a holder. A goroutine that takes l over and over may therefore be
// preempted only ever while it holds l, and starve those who share its thread. So a waiter that
// gives up its thread marks l as wanted, and the next to come for l gives way before it takes it.
type Lock struct{ state Word }

// Lock.state has this bit, and wanted: a hint, which any Swap drops.
const held = 1

// Lock takes l, and pins the caller until Unlock. No later atomic load passes it. On amd64
// no load does; on arm64 a plain one may.
//
//go:norace
func (l *Lock) Lock() {
	if wanted == 0 { // the command's Pin leaves the inliner no room for a variable
		if Pin(); l.state.Swap(held) != 0 {
			l.contend()
		}
	} else if was := l.state.Swap(held); was != 0 {
		l.contendPolitely(was)
	}
}

//go:norace
func (l *Lock) contendPolitely(was uint32) {
	if was == wanted {
		l.release()
		Breathe()
	}
	l.contend()
}

//go:norace
func (l *Lock) contend() {
	for l.Await(); l.state.Swap(held)&held != 0; {
		l.Await()
	}
}

// TryLock takes l unless it stays held for a short spin.
func (l *Lock) TryLock() bool {
	Pin()
	for range 32 {
		if !l.Held() && l.state.Swap(held)&held == 0 {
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
	l.release()
	Unpin()
}

// release is a Publish that leaves wanted. While l is held others can change only that bit, so the
// load needs no order, and a change that comes between it and the store may be lost.
//
//go:norace
func (l *Lock) release() {
	if state := (*uint32)(unsafe.Pointer(l)); totalStoreOrder {
		*state &= wanted // one instruction: with three, a switch takes a tenth longer
	} else {
		l.state.Store(*state & wanted)
	}
}

// Held reports whether somebody holds l.
//
//go:norace
func (l *Lock) Held() bool { return l.state.Load()&held != 0 }

// Await waits until nobody holds l. The caller then sees all that was done under it: taking
// l was atomic, so it is seen held until its release, which comes after those stores.
//
//go:norace
func (l *Lock) Await() {
	if l.Held() {
		l.await()
	}
}

//go:norace
func (l *Lock) await() {
	for tries := uint32(1); l.Held(); tries++ {
		if wanted != 0 && tries >= patientTries {
			l.state.CompareAndSwap(held, held|wanted)
		}
		backOff(tries)
	}
}

// AwaitChange spins while w holds v, which another thread is about to change.
//
//go:norace
func AwaitChange(w *Word, v uint32) {
	for tries := uint32(1); w.Load() == v; tries++ {
		backOff(tries)
	}
}

// After so many tries, the other has lost its thread or its core.
const patientTries = 64

func backOff(tries uint32) {
	if tries < patientTries {
		Pause(min(tries, 8))
	} else {
		giveWay(tries)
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
