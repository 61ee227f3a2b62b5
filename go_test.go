package baton_test

import (
	"context"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baton/baton"
)

func TestEveryGRunsOnce(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		runs := make([]atomic.Int32, 4*10_000)
		var all baton.WaitGroup
		all.Add(len(runs))
		for part := range 4 {
			c.start(func() {
				for i := part; i < len(runs); i += 4 {
					baton.Go(func() { runs[i].Add(1); all.Done() })
				}
			})
		}
		all.Wait()
		for i := range runs {
			equal(t, "runs", runs[i].Load(), 1)
		}
	})
}

// descend has each frame hand a pointer to its own variable to the next, which
// writes through it after the stack has grown, been parked and been collected.
func descend(depth int, above *int, pause func()) {
	own := 0
	if depth%5000 == 0 {
		pause()
	}
	if depth > 0 {
		descend(depth-1, &own, pause)
	}
	*above = own + 1
}

func TestDeepRecursionAcrossParksAndCollections(t *testing.T) {
	const depth = 50_000
	ch := baton.NewChan[int](0)
	var wg baton.WaitGroup
	for _, pause := range []func(){
		func() { ch.Send(1); baton.Yield() },
		func() { runtime.GC(); ch.Recv(); baton.Sleep(time.Microsecond) },
	} {
		wg.Go(func() {
			var frames int
			descend(depth, &frames, pause)
			equal(t, "frames", frames, depth+1)
		})
	}
	wg.Wait()
}

func TestSleepIsNeverShort(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		for i := range 200 {
			c.start(func() {
				d, start := time.Duration(i-10)*25*time.Microsecond, time.Now()
				baton.Sleep(d)
				equal(t, "short", time.Since(start) < d, false)
			})
		}
	})
}

// Each of these loops ends only if a G that is queued behind all the others runs.
func TestNoLoopKeepsAnotherGFromRunning(t *testing.T) {
	for name, turn := range map[string]func(){
		"Yield":      baton.Yield,
		"Checkpoint": baton.Checkpoint,
		"no call":    func() {},
		"Join":       func() { baton.Spawn(func() int { return 0 }).Join() },
		"a child":    func() { inG(func() {}) },
	} {
		t.Run(name, func(*testing.T) {
			var arrived atomic.Int32
			var wg baton.WaitGroup
			n := int32(2*runtime.GOMAXPROCS(0) + 1)
			for range n {
				wg.Go(func() {
					for arrived.Add(1); arrived.Load() < n; {
						turn()
					}
				})
			}
			wg.Wait()
		})
	}
}

// The Gs end only once the test's own goroutine has slept twenty times.
func TestPlainGoroutinesRunBesideBusyGs(t *testing.T) {
	var ticks atomic.Int32
	var wg baton.WaitGroup
	for range 2 * runtime.GOMAXPROCS(0) {
		ball := baton.NewChan[int](0)
		wg.Go(func() {
			for range ball.All() {
				baton.Yield()
			}
		})
		wg.Go(func() {
			for ticks.Load() < 20 {
				ball.Send(0)
			}
			ball.Close()
		})
	}
	for range 20 {
		time.Sleep(100 * time.Microsecond)
		ticks.Add(1)
	}
	wg.Wait()
}

// No G ends until all have begun.
func TestGsThatBlockNativelyLetOthersRun(t *testing.T) {
	for name, block := range map[string]func(func()){"Block": baton.Block, "unseen": func(f func()) { f() }} {
		t.Run(name, func(*testing.T) {
			const n = 2000
			var arrived sync.WaitGroup
			var wg baton.WaitGroup
			arrived.Add(n)
			for range n {
				wg.Go(func() {
					arrived.Done()
					block(arrived.Wait)
					baton.Yield()
				})
			}
			wg.Wait()
		})
	}
}

func TestGoexitAndLockedThreadsHarmNoOtherG(t *testing.T) {
	const n = 300
	ch := baton.NewChan[int](0)
	var deferred, sum atomic.Int32
	var wg baton.WaitGroup
	for i := range n {
		wg.Go(func() {
			v, _ := ch.Recv()
			baton.Yield()
			sum.Add(int32(v))
		})
		wg.Go(func() {
			defer deferred.Add(1)
			if i%3 != 0 {
				runtime.LockOSThread()
			}
			if ch.Send(1); i%2 == 0 {
				runtime.Goexit()
			}
		})
	}
	wg.Wait()
	equal(t, "deferred calls", deferred.Load(), n)
	equal(t, "values", sum.Load(), n)
}

func TestGsInheritProfilerLabels(t *testing.T) {
	pprof.Do(t.Context(), pprof.Labels("tenant", "blue"), func(context.Context) {
		started, stop := baton.NewChan[int](0), baton.NewChan[int](0)
		defer stop.Close()
		baton.Go(func() { labelled(started, stop) })
		started.Recv()
		profile := goroutineProfile(t)
		for record := range strings.SplitSeq(profile, "\n\n") {
			if strings.Contains(record, ".labelled+") && strings.Contains(record, `"tenant":"blue"`) {
				return
			}
		}
		t.Errorf("no labelled G in:\n%s", profile)
	})
}

func labelled(started, stop *baton.Chan[int]) {
	started.Close()
	stop.Recv()
}

func TestNilFunctions(t *testing.T) {
	for name, call := range map[string]func(){
		"Go":           func() { baton.Go(nil) },
		"Spawn":        func() { baton.Spawn[int](nil) },
		"Block":        func() { baton.Block(nil) },
		"Fork":         func() { baton.Fork[int, int](nil, 0, 0) },
		"For":          func() { baton.For(0, 1, nil) },
		"WaitGroup.Go": func() { new(baton.WaitGroup).Go(nil) },
		"Group.Go":     func() { new(baton.Group).Go(nil) },
		"Group.TryGo":  func() { new(baton.Group).TryGo(nil) },
		"Class.Go":     func() { new(baton.Class).Go(nil) },
		"Runtime.Go":   func() { _ = baton.New(baton.Config{}).Go(nil) },
	} {
		wantPanic(t, "baton: "+name+" of a nil function", call)
	}
}
