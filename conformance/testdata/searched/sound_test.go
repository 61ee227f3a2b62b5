// Package searched holds tests for baton test. Those in this file must pass on every schedule.
package searched

import (
	"bufio"
	"context"
	"crypto/subtle"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/synctest"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// await fails if the clock jumps past whatever is to end the wait.
func await[T any](t *testing.T, c <-chan T) {
	t.Helper()
	select {
	case <-c:
	case <-time.After(time.Minute):
		t.Fatal("a minute has passed")
	}
}

func start(f func()) <-chan struct{} {
	done := make(chan struct{})
	go func() { defer close(done); f() }()
	return done
}

func TestSoundClock(t *testing.T) {
	begin := time.Now()
	if day := os.Getenv("TODAY"); day != "" && begin.Add(-time.Minute).Format(time.DateOnly) > day {
		t.Errorf("it is %v", begin)
	}
	if again := time.Now(); !again.After(begin) || again.Sub(begin) > time.Microsecond {
		t.Errorf("two readings are %v apart", again.Sub(begin))
	}
	if time.Sleep(1000 * time.Hour); time.Since(begin).Round(time.Millisecond) != 1000*time.Hour {
		t.Errorf("slept for %v", time.Since(begin))
	}
}

func TestSoundWorkIsNotOvertaken(t *testing.T) {
	var mu sync.Mutex
	var stop atomic.Bool
	await(t, start(func() {
		for i := 0; i < 30_000 && !stop.Load(); i++ {
		}
		for range 3000 {
			mu.Lock()
			runtime.Gosched()
			mu.Unlock()
		}
	}))
}

var worked int

//go:noinline
func work() bool { worked++; return worked%20_000 != 0 }

// Each turn of these loops leaves the stack as it was.
func TestSoundLoopsWithoutLocals(t *testing.T) {
	var stop atomic.Bool
	for !stop.Load() && work() {
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	done := start(func() {})
	for work() {
		select {
		case <-ctx.Done():
			t.Fatal("the clock has jumped")
		default:
		}
	}
	<-done
}

func TestSoundSpinsEnd(*testing.T) {
	var mu sync.Mutex
	for _, look := range []func(){func() {}, runtime.Gosched, func() { mu.Lock(); runtime.Gosched(); mu.Unlock() }} {
		var flag atomic.Bool
		time.AfterFunc(time.Hour, func() { flag.Store(true) })
		for !flag.Load() {
			look()
		}
	}
	done := start(func() { time.Sleep(time.Hour) })
	for over := false; !over; {
		select {
		case <-done:
			over = true
		default:
		}
	}
	for begin := time.Now(); time.Since(begin) < 10*time.Millisecond; {
	}
}

func TestSoundSubprocess(t *testing.T) {
	await(t, start(func() { must(t, exec.Command("sleep", "0.02").Run()) }))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if exec.CommandContext(ctx, "sleep", "1000").Run() == nil {
		t.Error("it was not killed")
	}
}

func TestSoundSystemCall(t *testing.T) {
	await(t, start(func() { _ = syscall.Nanosleep(&syscall.Timespec{Nsec: 20e6}, nil) }))
}

func TestSoundSignal(t *testing.T) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	defer signal.Stop(signals)
	must(t, syscall.Kill(os.Getpid(), syscall.SIGUSR1))
	await(t, signals)
}

func TestSoundFinalizer(t *testing.T) {
	ran := make(chan int)
	runtime.SetFinalizer(new([64]byte), func(*[64]byte) { ran <- 1 })
	runtime.GC()
	await(t, ran)
}

func TestSoundOutsidePeer(t *testing.T) {
	conn, err := net.Dial("tcp", os.Getenv("SLOW_PEER"))
	must(t, err)
	defer conn.Close()
	must(t, conn.SetDeadline(time.Now().Add(time.Minute)))
	_, err = bufio.NewReader(conn).ReadString('\n')
	must(t, err)
}

func TestSoundIdleConnection(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	response, err := server.Client().Head(server.URL)
	must(t, err)
	must(t, response.Body.Close())
	time.Sleep(1000 * time.Hour)
}

func TestSoundLateFinisher(*testing.T) {
	done := make(chan int)
	go close(done)
	go func() {
		select {
		case <-done:
		default:
			time.Sleep(5 * time.Minute)
		}
	}()
}

var startWorker = sync.OnceFunc(func() { go func() { select {} }() })

func TestSoundGlobalWorker(t *testing.T) { await(t, start(startWorker)) }

func TestSoundSynctest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		begin, done := time.Now(), start(func() { time.Sleep(time.Second) })
		synctest.Wait()
		if await(t, done); time.Since(begin) != time.Second {
			t.Errorf("%v have passed", time.Since(begin))
		}
	})
}

func TestSoundSubtests(t *testing.T) {
	var ran atomic.Int32
	t.Cleanup(func() {
		if ran.Load() != 2 {
			t.Errorf("%d ran", ran.Load())
		}
	})
	for _, name := range []string{"a", "b"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runtime.LockOSThread()
			await(t, start(func() { ran.Add(int32(subtle.ConstantTimeByteEq(1, 1))) }))
		})
	}
}

func TestSoundSleepers(*testing.T) {
	var wg sync.WaitGroup
	for i := range 100_000 {
		wg.Go(func() { time.Sleep(time.Duration(i%1000) * time.Microsecond) })
	}
	wg.Wait()
}

// The first schedule, which is short, must not make the long ones livelocks.
func TestSoundSometimesLong(*testing.T) {
	var steps atomic.Int32
	if rand.N(20) == 0 {
		for steps.Add(1) < 1_500_000 {
		}
	}
}

func TestSoundNoChoices(*testing.T) {}

func TestSoundSmall(*testing.T) {
	c := make(chan int)
	for range 2 {
		go func() { c <- 1; c <- 2 }()
	}
	for range 4 {
		<-c
	}
}

func Example() {
	<-start(func() { fmt.Println("hello") })
	// Output: hello
}
