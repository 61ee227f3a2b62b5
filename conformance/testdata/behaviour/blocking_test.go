package behaviour

import (
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

func TestBlockedCallsDoNotHoldUpTheRest(t *testing.T) {
	for n, read := range map[int]func(int, []byte) (int, error){1000: syscall.Read, 50: readInC} {
		var pipe [2]int
		must(t, syscall.Pipe(pipe[:]))
		var arrived sync.WaitGroup
		arrived.Add(n)
		go func() {
			arrived.Wait()
			c := echo(t)
			for i := range 1000 {
				ask(t, c, i)
			}
			_, err := syscall.Write(pipe[1], make([]byte, n))
			must(t, err)
			must(t, syscall.Close(pipe[1]))
		}()
		team(n, func(int) {
			arrived.Done()
			_, err := read(pipe[0], make([]byte, 1))
			must(t, err)
		})
		must(t, syscall.Close(pipe[0]))
	}
}

func TestCallbacksFromCUseChannels(t *testing.T) {
	var calls atomic.Int32
	team(8, func(int) {
		c := echo(t)
		for i := range 20 {
			callFromC(func() {
				ask(t, c, i)
				team(2, func(int) { time.Sleep(time.Microsecond) })
				calls.Add(1)
			})
		}
	})
	if calls.Load() != 8*20*2 {
		t.Errorf("%d calls", calls.Load())
	}
}

func TestSubprocesses(t *testing.T) {
	team(20, func(int) {
		if out, err := exec.Command("sh", "-c", "sleep 0.02; echo done").Output(); string(out) != "done\n" {
			t.Errorf("got %q, %v", out, err)
		}
	})
}

func TestSignalsArriveBesideBusyLoops(t *testing.T) {
	defer busyLoops(2 * runtime.GOMAXPROCS(0))()
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGUSR1)
	defer signal.Stop(signals)
	for range 3 {
		must(t, syscall.Kill(os.Getpid(), syscall.SIGUSR1))
		if got := <-signals; got != syscall.SIGUSR1 {
			t.Errorf("got %v", got)
		}
	}
}

// busyLoops returns once n loops without calls have all begun.
func busyLoops(n int) (stop func()) {
	var stopped atomic.Bool
	var begun, ended sync.WaitGroup
	begun.Add(n)
	for range n {
		ended.Go(func() {
			for begun.Done(); !stopped.Load(); {
			}
		})
	}
	begun.Wait()
	return func() { stopped.Store(true); ended.Wait() }
}

func TestBusyLoopsArePreempted(t *testing.T) {
	defer busyLoops(3 * runtime.GOMAXPROCS(0))()
	time.Sleep(time.Millisecond)
	ask(t, echo(t), 1)
	runtime.GC()
}
