//go:build (amd64 || arm64) && (!race || baton)

package classtest

import (
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/baton/baton"
)

func TestMain(m *testing.M) {
	runtime.GOMAXPROCS(1) // so that turns can be counted
	m.Run()
}

// busy starts n Gs in class that compute until stop.
func busy(class *baton.Class, n int) (stop func()) {
	var stopped atomic.Bool
	var wg baton.WaitGroup
	wg.Add(1)
	class.Go(func() {
		defer wg.Done()
		for range n {
			wg.Go(func() {
				for !stopped.Load() {
					baton.Checkpoint()
				}
			})
		}
	})
	return func() { stopped.Store(true); wg.Wait() }
}

func in(class *baton.Class, f func()) {
	done := baton.NewChan[int](0)
	class.Go(func() { defer done.Close(); f() })
	done.Recv()
}

func TestAHigherPriorityRunsFirst(t *testing.T) {
	high, low := baton.NewClass("high", baton.Priority(1)), baton.NewClass("low", baton.Priority(-1))
	const n = 2000
	var wg baton.WaitGroup
	var highs, lowsBefore atomic.Int32
	wg.Add(2 * n)
	in(baton.NewClass("highest", baton.Priority(2)), func() {
		for range n {
			low.Go(func() {
				defer wg.Done()
				if highs.Load() < n {
					lowsBefore.Add(1)
				}
			})
			high.Go(func() { highs.Add(1); wg.Done() })
		}
	})
	wg.Wait()
	if lowsBefore.Load() > n/2 {
		t.Errorf("%d of the low Gs ran before the last high one", lowsBefore.Load())
	}
}

// Only a thread that loses its core at the wrong moment lets the low G have a share first.
func TestALowGThatHasHadTimeGivesWayAtOnce(t *testing.T) {
	high, low := baton.NewClass("high", baton.Priority(1)), baton.NewClass("low", baton.Priority(-1))
	const tries = 20
	atOnce := 0
	for range tries {
		in(low, func() {
			for start := time.Now(); time.Since(start) < 5*time.Millisecond; {
				baton.Checkpoint()
			}
			var ran atomic.Bool
			high.Go(func() { ran.Store(true) })
			if runtime.Stack(make([]byte, 1), false); ran.Load() { // a call, at which the command can stop it
				atOnce++
			}
		})
	}
	if atOnce < tries/2 {
		t.Errorf("it gave way in %d tries of %d", atOnce, tries)
	}
}

func TestForkInAClassMakesFewGs(t *testing.T) {
	const forks = 100_000
	var split func(n int) int // makes n forks, in a lopsided tree, and counts them
	split = func(n int) int {
		if n == 0 {
			return 0
		}
		a, b := baton.Fork(split, (n-1)/3, n-1-(n-1)/3)
		return a + b + 1
	}
	before, got := baton.ReadStats().Spawned, 0
	in(baton.NewClass("forks"), func() { got = split(forks) })
	if made := baton.ReadStats().Spawned - before; got != forks || made > forks/10 {
		t.Errorf("%d forks of %d, with %d Gs", got, forks, made)
	}
}

func TestTheLowestDoesNotStarve(t *testing.T) {
	defer busy(baton.NewClass("high", baton.Priority(1)), 3)()
	lowest := baton.NewClass("lowest", baton.Priority(-5))
	in(lowest, func() {
		for range 5 {
			baton.Yield()
		}
	})
	if stats := lowest.Stats(); stats.Delay(1) == 0 || stats.CPU <= 0 {
		t.Errorf("%+v", stats)
	}
}

// The figures are the scheduler's own charges, which a slow machine stretches alike.
func TestWeightsShareTimeWhateverTheNumberOfGs(t *testing.T) {
	heavy, light := baton.NewClass("heavy", baton.Weight(4)), baton.NewClass("light")
	defer busy(heavy, 1)()
	defer busy(light, 50)()
	// A class may be ahead by its credit and a slice, which matters ever less.
	for time.Sleep(100 * time.Millisecond); ; time.Sleep(50 * time.Millisecond) {
		h, l := heavy.Stats().CPU, light.Stats().CPU
		if ratio := float64(h) / float64(l); ratio > 3.6 && ratio < 4.4 {
			return
		}
		if h+l > 20*time.Second {
			t.Fatalf("%v against %v", h, l)
		}
	}
}

func TestChildrenInheritTheClass(t *testing.T) {
	class := baton.NewClass("parent")
	in(class, func() {
		var wg baton.WaitGroup
		for range 100 {
			wg.Go(func() { baton.Spawn(func() int { return 0 }).Join() })
		}
		wg.Wait()
	})
	var turns uint64
	for _, n := range class.Stats().Delays {
		turns += n
	}
	if turns < 201 || class.Name() != "parent" {
		t.Errorf("%s has had %d turns", class.Name(), turns)
	}
}

func TestClassesShareChannelsAndLocks(t *testing.T) {
	runtime.GOMAXPROCS(4)
	defer runtime.GOMAXPROCS(1)
	const members, laps = 6, 300
	var ring [members]*baton.Chan[int]
	for i := range ring {
		ring[i] = baton.NewChan[int](i % 2)
	}
	var wg baton.WaitGroup
	wg.Add(members)
	for i := range members {
		start := baton.NewClass("member", baton.Priority(i%3-1), baton.Weight(1+i)).Go
		if i == 0 {
			start = baton.Go
		}
		start(func() {
			defer wg.Done()
			for lap := range laps {
				v := lap * members
				if i > 0 || lap > 0 {
					v, _ = ring[i].Recv()
				}
				if v != lap*members+i {
					t.Errorf("member %d got %d in lap %d", i, v, lap)
				}
				if lap%50 == 0 {
					baton.Sleep(100 * time.Microsecond)
					time.Sleep(100 * time.Microsecond)
				}
				if i < members-1 || lap < laps-1 {
					ring[(i+1)%members].Send(v + 1)
				}
			}
		})
	}
	wg.Wait()
}

func TestAClassStartsItsGInTheCallersBubble(t *testing.T) {
	class := baton.NewClass("outside")
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		in(class, func() { baton.Sleep(time.Hour) })
		if passed := time.Since(start); passed != time.Hour {
			t.Errorf("%v have passed", passed)
		}
	})
}
