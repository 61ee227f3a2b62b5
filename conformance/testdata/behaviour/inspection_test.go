package behaviour

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"
)

//go:noinline
func receiver(c chan int) { <-c }

func spawnReceivers(n int, c chan int) {
	for range n {
		go receiver(c)
	}
}

func profile(t *testing.T, name string) string {
	var text strings.Builder
	must(t, pprof.Lookup(name).WriteTo(&text, 1))
	return text.String()
}

func TestGoroutinesAreCountedAndShown(t *testing.T) {
	team(500, func(int) { time.Sleep(time.Millisecond) }) // leaves idle stacks behind
	// Those that are done may not have ended yet, and goleak waits for less than a second.
	eventually(func() bool { return goleak.Find() == nil })
	before, c := runtime.NumGoroutine(), make(chan int)
	pprof.Do(t.Context(), pprof.Labels("tenant", "blue"), func(context.Context) { spawnReceivers(50, c) })

	// Whether or not they have started.
	if n := runtime.NumGoroutine() - before; n != 50 {
		t.Errorf("%d more goroutines", n)
	}
	if n := len(stacks("created by example.com/conformance/behaviour.spawnReceivers in goroutine ")); n != 50 {
		t.Errorf("%d tracebacks name the creator", n)
	}
	if all := stacks(); len(all) != before+50 {
		t.Errorf("%d tracebacks of %d goroutines:\n%s", len(all), before+50, strings.Join(all, "\n\n"))
	}

	eventually(func() bool { return len(stacks("[chan receive", ".receiver(")) == 50 })
	var ids []string
	for _, stack := range stacks() {
		ids = append(ids, strings.Fields(stack)[1])
	}
	if slices.Sort(ids); len(slices.Compact(ids)) != before+50 {
		t.Errorf("ids repeat: %v", ids)
	}
	if text := profile(t, "goroutine"); len(records(text, "50 @", `"tenant":"blue"`, ".receiver+")) != 1 {
		t.Errorf("the profile is:\n%s", text)
	}
	if err := goleak.Find(); err == nil || !strings.Contains(err.Error(), "in state chan receive, with example.com/conformance/behaviour.receiver on top") {
		t.Errorf("goleak says %v", err)
	}
	must(t, goleak.Find(goleak.IgnoreTopFunction("example.com/conformance/behaviour.receiver")))

	close(c)
	eventually(func() bool { return runtime.NumGoroutine() == before })
	must(t, goleak.Find())
}

func TestWaitReasons(t *testing.T) {
	var mu sync.RWMutex
	var wg, all sync.WaitGroup
	cond, c := sync.NewCond(new(sync.Mutex)), make(chan int)
	r, w, err := os.Pipe()
	must(t, err)
	mu.Lock()
	wg.Add(1)
	for reason, wait := range map[string]func(){
		"chan send":           func() { c <- 0 },
		"sync.RWMutex.RLock":  mu.RLock,
		"sync.WaitGroup.Wait": wg.Wait,
		"sync.Cond.Wait":      func() { cond.L.Lock(); cond.Wait() },
		"IO wait":             func() { _ = readError(r) },
	} {
		all.Go(wait)
		eventually(func() bool { return len(stacks("["+reason+"]", "sync.(*WaitGroup).Go.")) == 1 })
	}
	<-c
	mu.Unlock()
	wg.Done()
	cond.Signal()
	must(t, w.Close())
	all.Wait()
	must(t, r.Close())
}

//go:noinline
func burnProcessor(d time.Duration) {
	for start := time.Now(); time.Since(start) < d; {
	}
}

func TestCPUProfileHasStacksAndLabels(t *testing.T) {
	for d := 50 * time.Millisecond; ; d *= 2 { // until a sample falls into it
		var packed bytes.Buffer
		must(t, pprof.StartCPUProfile(&packed))
		pprof.Do(t.Context(), pprof.Labels("tenant", "green"), func(context.Context) {
			team(2, func(int) { burnProcessor(d) })
		})
		pprof.StopCPUProfile()
		unpacker, err := gzip.NewReader(&packed)
		must(t, err)
		plain, err := io.ReadAll(unpacker)
		must(t, err)
		if bytes.Contains(plain, []byte(".burnProcessor")) {
			if !bytes.Contains(plain, []byte("green")) {
				t.Error("the samples have no label")
			}
			return
		}
	}
}

//go:noinline
func holdWhileOthersWait(mu *sync.Mutex, c chan int) {
	eventually(func() bool {
		return len(stacks("[sync.Mutex.Lock", "Profiles"))+len(stacks("[chan receive", ".receiver(")) == 2
	})
	mu.Unlock()
	close(c)
}

func TestBlockAndMutexProfiles(t *testing.T) {
	runtime.SetBlockProfileRate(1)
	defer runtime.SetBlockProfileRate(0)
	defer runtime.SetMutexProfileFraction(runtime.SetMutexProfileFraction(1))
	var mu sync.Mutex
	var wg sync.WaitGroup
	c := make(chan int)
	mu.Lock()
	wg.Go(func() { mu.Lock() })
	wg.Go(func() { receiver(c) })
	holdWhileOthersWait(&mu, c)
	wg.Wait()
	for _, want := range [][]string{
		{"block", "runtime.chanrecv1+", ".receiver+"},
		{"block", "sync.(*Mutex).Lock+", "TestBlockAndMutexProfiles.func"},
		{"mutex", "sync.(*Mutex).Unlock+", ".holdWhileOthersWait+"},
	} {
		text := profile(t, want[0])
		if len(records(text, want[1:]...)) == 0 {
			t.Errorf("want %q in:\n%s", want, text)
		}
		// Contention for a lock of the runtime's own shows the scheduler's frames, as on stock Go.
		for _, record := range records(text, "runtime.baton_hooks") {
			if !strings.Contains(record, "\truntime.unlock+") {
				t.Errorf("a hook shows in one of the program's waits:\n%s", record)
			}
		}
	}
}

func TestTraceIsValid(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "trace"))
	must(t, err)
	defer file.Close()
	c := make(chan int)
	spawnReceivers(100, c) // older than the trace
	must(t, trace.Start(file))
	close(c)
	TestGOMAXPROCSChangesWhileRunning(t)
	TestNetDeadlines(t)
	TestAPulledIteratorMayBlock(t)
	TestBusyLoopsArePreempted(t)
	trace.Stop()
	events, err := exec.Command(os.Getenv("TRACE_TOOL"), "-d=parsed", file.Name()).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, events[max(0, len(events)-2000):])
	}
	for _, want := range []string{`Reason="chan receive"`, `Reason="network"`, `Reason="sleep"`, "behaviour.ask"} {
		if !bytes.Contains(events, []byte(want)) {
			t.Errorf("the trace has no %s", want)
		}
	}
}
