//go:build !batonruntime

package host

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

// contexts maps goroutines to their Contexts. It is an open-addressed table,
// at most two thirds full, read without a lock. Keys are never removed, as the runtime
// reuses its goroutine records. Only a goroutine itself sets its entry, so the
// table that it sees always has its latest one.
var contexts struct {
	table atomic.Pointer[contextTable]
	_     Pad
	mu    sync.Mutex // guards writes
	keys  int
}

type contextTable struct {
	shift   uint // 64 less the bits of an index
	entries []contextEntry
}

type contextEntry struct {
	key     atomic.Uintptr
	context *Context
}

func init() {
	if hasGetg {
		contexts.table.Store(&contextTable{shift: 64 - 6, entries: make([]contextEntry, 1<<6)})
	}
}

const golden = 0x9e3779b97f4a7c15

// find returns key's entry, or the empty one where it belongs.
func (t *contextTable) find(key uintptr) (e *contextEntry, found bool) {
	for i := uint64(key) * golden >> (t.shift & 63); ; i++ {
		e = &t.entries[i&uint64(len(t.entries)-1)]
		if k := e.key.Load(); k == key || k == 0 {
			return e, k != 0
		}
	}
}

func (t *contextTable) put(key uintptr, c *Context) (added bool) {
	e, found := t.find(key)
	e.context = c
	if !found {
		e.key.Store(key)
	}
	return !found
}

func (t *contextTable) doubled() *contextTable {
	bigger := &contextTable{shift: t.shift - 1, entries: make([]contextEntry, 2*len(t.entries))}
	for i := range t.entries {
		if e := &t.entries[i]; e.key.Load() != 0 {
			bigger.put(e.key.Load(), e.context)
		}
	}
	return bigger
}

// recent holds, for each thread, the Context that last ran on it. That is only a
// guess: goroutines move, and threads may share an entry. It needs no ordering, as a
// Context's g can equal the caller's only by the caller's own store.
var recent [256]struct {
	context *Context
	_       [56]byte
}

func (g *goroutine) recent() **Context { return &recent[uint64(g[threadWord])*golden>>56].context }

// Current returns the Context of the calling goroutine, or nil.
func Current() *Context {
	if !hasGetg {
		return nil
	}
	g := getg()
	guess := g.recent()
	if c := *guess; c != nil && c.g == g {
		return c
	}
	e, found := contexts.table.Load().find(uintptr(unsafe.Pointer(g)))
	if !found || e.context == nil {
		return nil
	}
	*guess = e.context
	return e.context
}

// Adopt makes c the Context of the calling goroutine.
func Adopt(c *Context) {
	if hasGetg {
		if old := Current(); old != nil { // of a goroutine that has exited, whose record this one reuses
			old.g = nil
		}
		c.g = getg()
		setCurrent(c)
	}
}

func setCurrent(c *Context) {
	contexts.mu.Lock()
	t := contexts.table.Load()
	if t.put(uintptr(unsafe.Pointer(getg())), c) {
		if contexts.keys++; 3*contexts.keys > 2*len(t.entries) {
			contexts.table.Store(t.doubled())
		}
	}
	contexts.mu.Unlock()
}
