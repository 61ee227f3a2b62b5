// Package corpus holds concurrency bugs. Each test has one, which CORPUS=fixed mends.
// Its name begins with the kind of finding that the bug causes.
package corpus

import (
	"os"
	"sync"
	"testing"
)

func together(fs ...func()) {
	var wg sync.WaitGroup
	for _, f := range fs {
		wg.Go(f)
	}
	wg.Wait()
}

func expect[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

// guarded is a variable that is safe to read and to write, one at a time.
type guarded[T any] struct {
	mu sync.Mutex
	v  T
}

func (g *guarded[T]) get() T {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.v
}

func (g *guarded[T]) update(f func(T) T) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.v = f(g.v)
}

func (g *guarded[T]) set(v T) { g.update(func(T) T { return v }) }

// fixed chooses between each bug and its twin.
var fixed = os.Getenv("CORPUS") == "fixed"
