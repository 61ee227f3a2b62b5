package behaviour

// These pin what a goroutine keeps across a switch, and what it does not leave to the next.

import (
	"iter"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestANewGoroutineHasNothingOfADeadOne(t *testing.T) {
	team(1000, func(id int) {
		if debug.SetPanicOnFault(true) || recover() != nil {
			t.Error("it has the state of another")
		}
		if id%3 == 0 {
			defer runtime.Goexit()
			panic("cut short by Goexit")
		}
	})
}

// The runtime numbers an iterator's goroutine, and baton the others, from one counter.
func TestGoroutineIDsAreNotRepeated(t *testing.T) {
	var seen sync.Map
	note := func(func(int) bool) {
		header := make([]byte, 40)
		id := strings.Fields(string(header[:runtime.Stack(header, false)]))[1]
		if _, repeated := seen.LoadOrStore(id, true); repeated {
			t.Errorf("two goroutines are number %s", id)
		}
	}
	team(1000, func(int) {
		note(nil)
		next, _ := iter.Pull(note)
		next()
	})
}

// Each is stopped in mid-loop or in the closure's prologue, and resumed by one that blocks.
func TestPreemptionKeepsClosuresAndFloats(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var over atomic.Bool
	go func() {
		defer over.Store(true)
		for i, c := 0, echo(t); i < 4; i++ {
			time.Sleep(time.Millisecond)
			ask(t, c, i)
		}
	}()
	team(2, func(id int) {
		id++
		add := adder(float64(id))
		for sum, n := 0.0, 1; !over.Load(); n++ {
			if sum = add(sum); sum != float64(n*id) {
				t.Errorf("%d times %d is %v", n, id, sum)
				return
			}
		}
	})
}

//go:noinline
func adder(step float64) func(float64) float64 {
	return func(sum float64) float64 { return identity(sum) + step }
}

//go:noinline
func identity(x float64) float64 { return x }
