package baton_test

import (
	"fmt"
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"

	"github.com/baton/baton"
)

func TestALockedGHasItsThreadToItself(t *testing.T) {
	ask, answer := baton.NewChan[int](0), baton.NewChan[int](0)
	baton.Go(func() {
		for range ask.All() {
			answer.Send(syscall.Gettid())
		}
	})
	defer ask.Close()
	inG(func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		own := syscall.Gettid()
		for range 200 {
			ask.Send(0)
			other, _ := answer.Recv()
			equal(t, "another G is on the thread", other == own, false)
			equal(t, "thread", syscall.Gettid(), own)
		}
	})
}

func TestAGThatEndsLockedEndsItsThread(t *testing.T) {
	lock := func() int { runtime.LockOSThread(); return syscall.Gettid() }
	for i := range 20 {
		var thread int
		inG(func() {
			task := baton.Spawn(lock)
			if i%2 == 0 {
				baton.Yield()
			}
			thread = task.Join()
		})
		for thread != os.Getpid() { // the runtime parks the main thread instead
			if _, err := os.Stat(fmt.Sprint("/proc/self/task/", thread)); err != nil {
				break
			}
			time.Sleep(time.Millisecond)
		}
	}
}
