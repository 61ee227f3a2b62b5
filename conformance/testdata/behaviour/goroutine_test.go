package behaviour

import (
	"iter"
	"reflect"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

// descend has each frame receive into the variable of the frame above.
func descend(depth int, above *int, values <-chan int) {
	own := 0
	if depth > 0 {
		descend(depth-1, &own, values)
	}
	if *above = 1; depth%5000 == 0 {
		*above = <-values
	}
	*above += own
}

func TestDeepRecursionAcrossParksAndCollections(t *testing.T) {
	const depth = 50_000
	team(2, func(int) {
		values := make(chan int)
		go func() {
			for range depth/5000 + 1 {
				runtime.GC() // which may shrink the receiver's stack
				values <- 1
			}
		}()
		frames := 0
		if descend(depth, &frames, values); frames != depth+1 {
			t.Errorf("%d frames", frames)
		}
	})
}

func TestALockedGoroutineHasItsThreadToItself(t *testing.T) {
	question, answer := make(chan int), make(chan int)
	defer close(question)
	go func() {
		for range question {
			answer <- syscall.Gettid()
		}
	}()
	team(1, func(int) {
		runtime.LockOSThread() // and ends locked
		own := syscall.Gettid()
		for range 200 {
			question <- 0
			if other := <-answer; other == own || syscall.Gettid() != own {
				t.Errorf("locked to thread %d, on %d, with another on %d", own, syscall.Gettid(), other)
			}
		}
	})
}

func TestGoexitRunsDeferredCalls(t *testing.T) {
	var deferred atomic.Int32
	team(1000, func(id int) {
		defer deferred.Add(1)
		if id%2 == 0 {
			runtime.Goexit()
		}
	})
	if deferred.Load() != 1000 {
		t.Errorf("%d deferred calls", deferred.Load())
	}
}

func TestGOMAXPROCSChangesWhileRunning(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	team(9, func(id int) {
		c := echo(t)
		for i := range 200 {
			if ask(t, c, i); id == 0 {
				runtime.GOMAXPROCS(1 + i*7%6)
			} else {
				time.Sleep(10 * time.Microsecond)
			}
		}
	})
}

func TestFinalizersAndCleanupsUseChannels(t *testing.T) {
	ran := make(chan int)
	runtime.SetFinalizer(new([64]byte), func(*[64]byte) { ran <- 1 })
	runtime.AddCleanup(new([64]byte), func(v int) { go func() { ran <- v }() }, 2)
	runtime.GC()
	if sum := <-ran + <-ran; sum != 3 {
		t.Errorf("sum %d", sum)
	}
}

func TestAPulledIteratorMayBlock(t *testing.T) {
	team(4, func(int) {
		c := echo(t)
		next, stop := iter.Pull(func(yield func(int) bool) {
			for i := 0; yield(i); i++ {
				ask(t, c, i)
			}
		})
		defer stop()
		for want := range 500 {
			team(1, func(int) { // each from another goroutine
				if got, _ := next(); got != want {
					t.Errorf("got %d, want %d", got, want)
				}
			})
		}
	})
}

func TestARealTimerSendsRealTimeInABubble(t *testing.T) {
	start, timer := time.Now(), time.NewTimer(0)
	synctest.Test(t, func(t *testing.T) {
		if sent := <-timer.C; sent.Year() < start.Year() {
			t.Errorf("it sent %v", sent)
		}
	})
}

func TestSynctest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, c := time.Now(), echo(t)
		var wg sync.WaitGroup
		wg.Go(func() { time.Sleep(time.Hour); ask(t, c, 1) })
		synctest.Wait()
		<-time.After(time.Minute)
		if wg.Wait(); time.Since(start) != time.Hour {
			t.Errorf("%v have passed", time.Since(start))
		}
	})
}

func TestReflectSelect(t *testing.T) {
	idle, c := make(chan string), make(chan string)
	go func() { c <- "value" }()
	chosen, v, ok := reflect.Select([]reflect.SelectCase{
		{Dir: reflect.SelectSend, Chan: reflect.ValueOf(idle), Send: reflect.ValueOf("unsent")},
		{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(c)},
	})
	if chosen != 1 || !ok || v.String() != "value" {
		t.Errorf("got %d, %v, %v", chosen, v, ok)
	}
}

// Under -race, each of these is the only thing that orders a write before a read.
func TestSynchronisationOrdersMemory(t *testing.T) {
	for name, order := range map[string]func(write func()){
		"send":       func(write func()) { c := make(chan int, 1); go func() { write(); c <- 0 }(); <-c },
		"receive":    func(write func()) { c := make(chan int); go func() { write(); <-c }(); c <- 0 },
		"close":      func(write func()) { c := make(chan int); go func() { write(); close(c) }(); <-c },
		"freed slot": func(write func()) { c := make(chan int, 1); c <- 0; go func() { write(); <-c }(); c <- 0 },
		"timer":      func(write func()) { c := make(chan int); time.AfterFunc(1, func() { write(); close(c) }); <-c },
		"select": func(write func()) {
			c := make(chan int)
			go func() { write(); c <- 0 }()
			select {
			case <-c:
			case <-time.After(time.Hour):
			}
		},
	} {
		for i := range 100 {
			v := i
			if order(func() { v++ }); v != i+1 {
				t.Errorf("%s: the write is not visible", name)
			}
		}
	}
}
