package baton_test

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"testing"
	"time"

	"github.com/baton/baton"
)

func explode() { panic("the reason") }

func join(f func()) { baton.Spawn(func() int { f(); return 0 }).Join() }

const exploded = `(?s)panic: the reason.*baton_test\.explode\(`

// Each of these ends the process, with output that matches want. The locks are package sync's
// under the race detector and the command, and its words differ a little.
var crashes = map[string]struct {
	run  func()
	want string
}{
	"panic": {func() { baton.Go(explode); select {} }, exploded},
	"panic on a borrowed stack": {func() {
		inG(func() { inG(explode) })
	}, exploded},
	"panic of a Task that nobody joins": {func() {
		baton.Spawn(func() int { explode(); return 0 })
		for {
			runtime.GC()
			time.Sleep(time.Millisecond)
		}
	}, exploded},
	"panic that joins pass on": {func() { join(func() { join(func() { join(explode) }) }) }, exploded},
	"panic that a join passes on, on a borrowed stack": {func() {
		inG(func() { inG(func() { join(explode) }) })
	}, exploded},
	"panic during one that a join passes on": {func() {
		join(func() {
			defer explode()
			join(func() { panic("an earlier reason") })
		})
	}, exploded},
	"panic in a For": {func() {
		baton.For(0, 1000, func(i int) {
			if i == 999 {
				explode()
			}
		})
	}, exploded},
	"panic after another was passed on, and recovered": {func() {
		join(func() {
			func() {
				defer func() { _ = recover() }()
				join(func() { panic("the reason") })
			}()
			explode()
		})
	}, exploded},
	"panic in a Runtime": {func() {
		rt := baton.New(baton.Config{})
		_ = rt.Go(explode)
		_ = rt.Shutdown(context.Background())
	}, exploded},
	"panic in a Group": {func() {
		var g baton.Group
		g.Go(func() error { explode(); return nil })
		_ = g.Wait()
	}, exploded},
	"unlock":        {func() { new(baton.Mutex).Unlock() }, `(?i): unlock of (an )?unlocked mutex`},
	"reader unlock": {func() { new(baton.RWMutex).RUnlock() }, `: RUnlock of (an|unlocked) RWMutex`},
	"writer unlock": {func() { new(baton.RWMutex).Unlock() }, `: Unlock of (an|unlocked) RWMutex`},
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
		if !regexp.MustCompile(crash.want).Match(out) {
			t.Errorf("%s: no match for %s in:\n%s", name, crash.want, out)
		}
	}
}
