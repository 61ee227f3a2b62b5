package soak

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"syscall"
	"time"
)

// rarity returns an argument for disturbed: some workloads crawl, and others run flat out.
func rarity() int { return 16 << rand.N(8) }

// disturbed calls f. Once in rarity calls, it does so in some awkward way.
func (s *Soak) disturbed(rarity int, f func()) {
	if rand.N(rarity) != 0 {
		f()
		return
	}
	switch rand.N(10) {
	case 0:
		onLockedThread(f)
		return
	case 1:
		whilePanicking(f)
		return
	case 2:
		deepDown(rand.N(200), f)
		return
	case 3:
		sleepInKernel()
	case 4:
		s.Block(sleepInKernel)
	case 5:
		waitNatively()
	case 6:
		s.Block(waitNatively)
	case 7:
		s.Sleep(moment())
	case 8:
		s.Yield()
	case 9:
		compute()
	}
	f()
}

func onLockedThread(f func()) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before := syscall.Gettid()
	f()
	if after := syscall.Gettid(); after != before {
		fail("a G that was locked to thread %d ran on thread %d", before, after)
	}
}

func whilePanicking(f func()) {
	m := newMessage(0, 0)
	if got := panicOf(func() {
		defer f()
		panic(m)
	}); got != m {
		fail("recovered %p from a panic with %p", got, m)
	}
}

// panicOf calls f, and returns the Message with which that panics. Other panics go on.
func panicOf(f func()) (m *Message) {
	defer func() {
		v := recover()
		if m, _ = v.(*Message); m == nil && v != nil {
			panic(v)
		}
	}()
	f()
	return nil
}

// deepDown grows the stack, for the collector to shrink.
func deepDown(depth int, f func()) {
	if depth == 0 {
		f()
	} else {
		deepDown(depth-1, f)
	}
}

func sleepInKernel() {
	d := syscall.NsecToTimespec(int64(moment()))
	if err := syscall.Nanosleep(&d, nil); !errors.Is(err, syscall.EINTR) {
		must(err)
	}
}

func waitNatively() {
	done := make(chan struct{})
	time.AfterFunc(moment(), func() { close(done) })
	<-done
}

// compute now and then outlasts a time slice.
func compute() {
	d := moment() / 4
	if rand.N(200) == 0 {
		d = 25 * time.Millisecond
	}
	for start := time.Now(); time.Since(start) < d; {
	}
}
