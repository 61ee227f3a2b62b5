//go:build (amd64 || arm64) && !race && !baton

package host

// These pin what the library assumes of the Go runtime.

import (
	"reflect"
	"runtime"
	"slices"
	"testing"
	"time"
)

func TestASeatTradesPlacesWithAnyGoroutine(t *testing.T) {
	var s seat
	var order []string
	testIsBack, done := make(chan struct{}), make(chan struct{})
	s.fill(func(yield func(struct{}) bool) {
		s.begin(yield)
		order = append(order, "body")
		go func() {
			order = append(order, "stranger")
			s.swap()
			order = append(order, "stranger, as the body has returned")
			close(done)
		}()
		<-testIsBack
	})
	s.swap()
	order = append(order, "test")
	close(testIsBack)
	<-done
	if want := []string{"body", "stranger", "test", "stranger, as the body has returned"}; !slices.Equal(order, want) {
		t.Errorf("got %q, want %q", order, want)
	}
}

func TestLockingAndBlockingShowInTheGoroutine(t *testing.T) {
	if !Calibrate() {
		t.Fatal("the fields were not found")
	}
	var c Context
	adopted, release := make(chan struct{}), make(chan struct{})
	defer close(release)
	go func() {
		Adopt(&c)
		free := c.CanSwitch()
		runtime.LockOSThread()
		if !free || c.CanSwitch() || c.Blocked() || Current() != &c {
			t.Errorf("CanSwitch: %v, and when locked %v; Blocked: %v; Current: %p, want %p", free, c.CanSwitch(), c.Blocked(), Current(), &c)
		}
		runtime.UnlockOSThread()
		close(adopted)
		<-release
	}()
	for <-adopted; !c.Blocked(); {
		time.Sleep(time.Millisecond)
	}
}

func wantShape[T any](t *testing.T, want Shape) {
	got, known := TypeFor[T](), reflect.TypeFor[T]()
	if ShapeOf(got) != want || got.Size_ != known.Size() || int(got.Align_) != known.Align() || reflect.Kind(got.Kind_) != known.Kind() {
		t.Errorf("%v: %+v, with shape %d, want %d", known, *got, ShapeOf(got), want)
	}
}

func TestTypesAreReadAsReflectReadsThem(t *testing.T) {
	wantShape[struct{}](t, shapeEmpty)
	wantShape[uint64](t, shapeWord)
	wantShape[complex128](t, shapePair)
	wantShape[[8]byte](t, shapeBytes)
	wantShape[map[int]int](t, shapePointer)
	wantShape[string](t, shapeString)
	wantShape[error](t, shapeInterface)
	wantShape[[2]*int](t, shapeMixed)
	wantShape[[]int](t, shapeMixed)
}
