// Scenario runs the scenario that its argument names.
package main

import (
	"bytes"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

var scenarios = map[string]func(){
	"panic": func() {
		go func() { panic("the reason") }()
		select {}
	},
	"closed": func() {
		c := make(chan int)
		go func() { close(c) }()
		c <- 1
	},
	"deadlock": func() {
		var mu sync.Mutex
		mu.Lock()
		go func() { mu.Lock() }()
		go func() { (chan int)(nil) <- 1 }()
		go func() {
			select {
			case <-make(chan int):
			case <-make(chan int):
			}
		}()
		waitOn(make(chan int))
	},
	"deadlock-later": func() {
		stopped := time.AfterFunc(time.Hour, func() {})
		time.AfterFunc(5*time.Millisecond, func() { stopped.Stop() })
		select {}
	},
	"deadlock-locked": func() {
		runtime.LockOSThread()
		waitOn(make(chan int))
	},
	"goexit": func() {
		go time.Sleep(time.Millisecond)
		runtime.Goexit()
	},
	"overflow": func() {
		debug.SetMaxStack(1 << 14)
		team(1, func(int) { bottomless(0) }) //nolint:staticcheck // it never returns
	},
	"quit": func() {
		go waitOn(make(chan int))
		awaitState("[chan receive", 1)
		check(syscall.Kill(os.Getpid(), syscall.SIGQUIT))
		time.Sleep(time.Hour)
	},

	"sleep": func() { time.Sleep(time.Hour) },

	"spawn":    func() { team(10_000, func(int) {}) },
	"pingpong": pingPong,
	"meet":     meet,
	"read":     blockInRead,
	"socket":   socket,
}

func main() { scenarios[os.Args[1]]() }

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func waitOn(c chan int) { <-c }

// awaitState returns once a dump shows n goroutines in the given state.
func awaitState(state string, n int) {
	dump := make([]byte, 1<<16)
	for bytes.Count(dump[:runtime.Stack(dump, true)], []byte(state)) < n {
		time.Sleep(time.Millisecond)
	}
}

func bottomless(n int) int { return bottomless(n+1) + 1 } //nolint:staticcheck // on purpose

func team(n int, member func(id int)) {
	var wg sync.WaitGroup
	for id := range n {
		wg.Go(func() { member(id) })
	}
	wg.Wait()
}

func pingPong() {
	ping, pong := make(chan int), make(chan int)
	go func() {
		for v := range ping {
			pong <- v
		}
	}()
	runtime.Gosched() // so that each sender finds its receiver waiting
	for i := range 1000 {
		ping <- i
		<-pong
	}
}

// meet has four Gs wait for each other in loops that make no call.
func meet() {
	var arrived atomic.Int32
	team(4, func(int) {
		for arrived.Add(1); arrived.Load() < 4; {
		}
	})
}

// blockInRead has ten Gs block in the kernel until all have.
func blockInRead() {
	const n = 10
	var pipe [2]int
	check(syscall.Pipe(pipe[:]))
	go func() {
		awaitState("[syscall", n)
		_, err := syscall.Write(pipe[1], make([]byte, n))
		check(err)
	}()
	team(n, func(int) {
		_, err := syscall.Read(pipe[0], make([]byte, 1))
		check(err)
	})
}

// socket has two Gs take turns, each waking the other through the poller.
func socket() {
	var ends [2]*os.File
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	check(err)
	for i, fd := range pair {
		check(syscall.SetNonblock(fd, true))
		ends[i] = os.NewFile(uintptr(fd), "socket")
	}
	team(2, func(id int) {
		for range 200 {
			_, err := ends[id].Write([]byte{1})
			check(err)
			_, err = ends[id].Read(make([]byte, 1))
			check(err)
		}
	})
}
