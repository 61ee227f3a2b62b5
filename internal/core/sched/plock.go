package sched

import "github.com/baton/baton/internal/core/host"

// A pLock is the lock of a P, with a side door for the P's owner.
//
// A G that takes a channel's lock often needs its P's next, to ready a partner or
// to park. One atomic instruction can serve for both:
//
//   - The owner marks the door, takes the channel's lock, which is a barrier, and
//     then reads the P's lock. If that is free, it is inside.
//   - A visitor takes the P's lock, also a barrier, and then reads the door. If that
//     is unmarked, it is inside.
//
// Both reads are atomic, and on amd64 the atomic instruction flushes the plain store that
// marks the door; on arm64 that store is atomic. So at least one sees the other. Whoever
// owns the P, or takes an idle one, need not look at the door.
//
// A G whose P sysmon has taken goes on marking the door that it knows, until it
// finds out. So the P gets a new one.
type pLock struct {
	main    host.Lock
	entered bool // by the door
	door    *door
}

type door struct {
	marked host.Word
	_      [60]byte
}

// Lock is for the P's owner, and for one who is about to give an idle P an owner.
func (l *pLock) Lock() { l.main.Lock() }

// Visit is for everybody else. It gives up after a microsecond or two.
func (l *pLock) Visit() bool {
	if !l.main.TryLock() {
		return false
	}
	marked := &l.door.marked
	for range 32 {
		if marked.Load() == 0 {
			return true
		}
		host.Pause(1)
	}
	l.main.Unlock()
	return false
}

// Unlock releases l, however it was taken.
func (l *pLock) Unlock() {
	if l.entered {
		l.entered = false
		host.Publish(&l.door.marked, 0)
		host.Unpin()
	} else {
		l.main.Unlock()
	}
}

// Held reports whether anybody is inside, or may be about to be. It may miss a new door,
// but whoever marks that reads idleState.wakeFor later.
func (l *pLock) Held() bool { return l.main.Held() || l.door.marked.Load() != 0 }

// Anticipate returns the calling G, or nil. The caller must then execute a barrier
// and, soon, Relax. A Park or a ReadyBy in between costs no atomic instruction for
// the P's lock.
//
//go:norace
func Anticipate() *G {
	g := Current()
	if g != nil && g.p != nil {
		host.Pin()
		host.Publish(&g.door.marked, 1)
		g.knocked = true
	}
	return g
}

// Relax ends Anticipate, if nothing else has. g may be nil.
//
//go:norace
func (g *G) Relax() {
	if g != nil && g.knocked {
		g.knocked = false
		host.Publish(&g.door.marked, 0)
		host.Unpin()
	}
}

// enter locks g's P by the door, if g has anticipated that and it is free. Only a visitor
// can take the P from g, and its release is seen before owner is read.
func (g *G) enter() bool {
	if !g.knocked || g.p.lock.main.Held() || g.p.owner != g {
		return false
	}
	g.knocked, g.p.lock.entered = false, true
	return true
}

// lockP returns g's P, locked, or nil if g has none.
func (g *G) lockP() *P {
	g.Relax()
	p := g.p
	if p == nil {
		return nil
	}
	if p.lock.main.Lock(); p.owner != g {
		p.lock.main.Unlock()
		g.p = nil
		return nil
	}
	return p
}
