//go:build (amd64 || arm64) && !race && !baton

package host

// These pin what baton assumes of the Go runtime's behaviour: docs/assumptions.md.

import (
	"reflect"
	"runtime"
	"runtime/metrics"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func eventually(holds func() bool) {
	for !holds() {
		time.Sleep(time.Millisecond)
	}
}

func TestGoexitInASeatPassesToItsOccupant(t *testing.T) {
	var s seat
	s.fill(func(func(struct{}) bool) { runtime.Goexit() })
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		s.swap()
		t.Error("the occupant ran on")
	}()
	<-ended
}

//go:noinline
func atDepth(depth int, f func()) {
	if depth > 0 {
		atDepth(depth-1, f)
	} else {
		f()
	}
}

func TestAGoroutinesRecordOutlastsItsStack(t *testing.T) {
	const topWord = 1
	g := getg()
	top := g[topWord]
	atDepth(20_000, func() {
		if runtime.GC(); getg() != g || g[topWord] == top {
			t.Errorf("the record went from %p to %p, and the stack's top from %#x to %#x", g, getg(), top, g[topWord])
		}
	})
}

func TestTheThreadWordNamesTheThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	own, other := getg()[threadWord], make(chan uintptr)
	go func() {
		word := getg()[threadWord] // a send would read it in place, perhaps once the sender has no thread
		other <- word
	}()
	if theirs := <-other; own == 0 || theirs == 0 || theirs == own || getg()[threadWord] != own {
		t.Errorf("it is %#x and then %#x, and on another thread %#x", own, getg()[threadWord], theirs)
	}
}

func TestFramePointersLeadWhereCallersDoes(t *testing.T) {
	atDepth(5, func() {
		var walked, unwound [32]uintptr
		got := walked[:Frames(&walked[0], len(walked))]
		want := unwound[:runtime.Callers(1, unwound[:])]
		// The first is each call's own, and Callers hides wrappers beyond the test.
		if len(got) < len(want) || !slices.Equal(got[1:8], want[1:8]) {
			t.Errorf("got %x, want %x", got, want)
		}
	})
}

func TestABubbleShowsInTheGoroutine(t *testing.T) {
	check := func(t *testing.T, inside bool) {
		if word := getg()[bubbleWord]; (word != 0) != inside || InBubble() != inside {
			t.Errorf("inside: %v; the word is %#x, and InBubble says %v", inside, word, InBubble())
		}
	}
	check(t, false)
	synctest.Test(t, func(t *testing.T) { check(t, true) })
}

// See lockOf in package hooks.
func TestSemaphoresLieWhereRecordingsLookForThem(t *testing.T) {
	mutex, _ := reflect.TypeFor[sync.Mutex]().FieldByName("mu")
	for _, want := range []struct {
		in     reflect.Type
		field  string
		offset uintptr
	}{
		{reflect.TypeFor[sync.Mutex](), "mu", 0},
		{mutex.Type, "sema", 4},
		{reflect.TypeFor[sync.RWMutex](), "w", 0},
		{reflect.TypeFor[sync.RWMutex](), "writerSem", 8},
		{reflect.TypeFor[sync.RWMutex](), "readerSem", 12},
		{reflect.TypeFor[sync.WaitGroup](), "sema", 8},
	} {
		if f, found := want.in.FieldByName(want.field); !found || f.Offset != want.offset {
			t.Errorf("%v.%s: found %v, at %d; want it at %d", want.in, want.field, found, f.Offset, want.offset)
		}
	}
}

// The metrics are the counts that finalizersPending reads, in package search.
func TestAFinalizerIsPendingUntilItHasReturned(t *testing.T) {
	for kind, attach := range map[string]func(*[64]byte, func()){
		"finalizers": func(p *[64]byte, f func()) { runtime.SetFinalizer(p, func(*[64]byte) { f() }) },
		"cleanups":   func(p *[64]byte, f func()) { runtime.AddCleanup(p, func(int) { f() }, 0) },
	} {
		pending := func() bool {
			counts := []metrics.Sample{{Name: "/gc/" + kind + "/queued:" + kind}, {Name: "/gc/" + kind + "/executed:" + kind}}
			metrics.Read(counts)
			return counts[0].Value.Uint64() > counts[1].Value.Uint64()
		}
		var begun Word
		release := make(chan struct{})
		attach(new([64]byte), func() { begun.Store(1); <-release })
		eventually(func() bool { runtime.GC(); return begun.Load() != 0 })
		if !pending() {
			t.Errorf("%s: one that runs is not pending", kind)
		}
		close(release)
		eventually(func() bool { return !pending() })
	}
}
