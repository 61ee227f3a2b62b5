package baton_test

import (
	"context"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/baton/baton"
)

func explode() { panic("the reason") }

func explodeAt(i, at int) {
	if i == at {
		explode()
	}
}

func join(f func()) { baton.Spawn(func() int { f(); return 0 }).Join() }

// Each of these ends the process, with output that has the given parts.
var crashes = map[string]struct {
	run  func()
	want []string
}{
	"panic": {func() { baton.Go(explode); select {} }, []string{"panic: the reason", "baton_test.explode"}},
	"panic on a borrowed stack": {func() {
		inG(func() { inG(explode) })
	}, []string{"panic: the reason", "baton_test.explode"}},
	"panic of a Task that nobody joins": {func() {
		baton.Spawn(func() int { explode(); return 0 })
		for {
			runtime.GC()
			time.Sleep(time.Millisecond)
		}
	}, []string{"panic: the reason", "baton_test.explode"}},
	"panic that joins pass on": {func() { join(func() { join(func() { join(explode) }) }) },
		[]string{"panic: the reason", "baton_test.explode"}},
	"panic in a For": {func() { baton.For(0, 1000, func(i int) { explodeAt(i, 999) }) },
		[]string{"panic: the reason", "baton_test.explode("}},
	"panic after another was passed on, and recovered": {func() {
		join(func() {
			func() {
				defer func() { _ = recover() }()
				join(func() { panic("the reason") })
			}()
			explode()
		})
	}, []string{"panic: the reason", "baton_test.explode"}},
	"panic in a Runtime": {func() {
		rt := baton.New(baton.Config{})
		_ = rt.Go(explode)
		_ = rt.Shutdown(context.Background())
	}, []string{"panic: the reason", "baton_test.explode"}},
	"panic in a Group": {func() {
		var g baton.Group
		g.Go(func() error { explode(); return nil })
		_ = g.Wait()
	}, []string{"panic: the reason", "baton_test.explode"}},
	"unlock":        {func() { new(baton.Mutex).Unlock() }, []string{"nlock", "utex"}},
	"reader unlock": {func() { new(baton.RWMutex).RUnlock() }, []string{"RUnlock of", "RWMutex"}},
	"writer unlock": {func() { new(baton.RWMutex).Unlock() }, []string{"Unlock of", "RWMutex"}},
}

func TestMain(m *testing.M) {
	if name := os.Getenv("BATON_TEST_CRASH"); name != "" {
		crashes[name].run()
		return
	}
	m.Run()
}

func TestCrashes(t *testing.T) {
	for name, crash := range crashes {
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), "BATON_TEST_CRASH="+name)
		out, _ := cmd.CombinedOutput()
		equal(t, name+": exit code", cmd.ProcessState.ExitCode(), 2)
		for _, part := range crash.want {
			if !strings.Contains(string(out), part) {
				t.Errorf("%s: no %q in:\n%s", name, part, out)
			}
		}
	}
}
