// Races runs the data race that its argument names. Without one it lists them.
// In each, the scheduler happens to order the accesses, and the memory model does not.
package main

import (
	"fmt"
	"os"
	"runtime"
	"time"

	"github.com/baton/baton"
)

var shared int //nolint:unused // only written

func write() { shared++ }

// The race detector does not see running, so waiting for it orders nothing. It needs one P.
var running int

//go:norace
func addRunning(delta int) int {
	running += delta
	return running
}

// counted returns f, for settle to wait for.
func counted(f func()) func() {
	addRunning(1)
	return func() { f(); addRunning(-1) }
}

func settle() {
	for addRunning(0) > 0 {
		time.Sleep(time.Millisecond)
	}
}

var races = map[string]func(){
	"successive": func() { go counted(write)(); go counted(write)() },
	"yield":      func() { go counted(write)(); runtime.Gosched(); write() },
	"timer":      func() { time.AfterFunc(time.Millisecond, counted(write)); settle(); write() },
	"other-slot": func() {
		c := make(chan int, 2)
		go counted(func() { write(); c <- 1 })()
		settle()
		c <- 2
		write()
	},
	"close": func() {
		c := make(chan int, 1)
		go counted(func() { c <- 1 })()
		settle()
		close(c)
	},
	"library-successive": func() { baton.Go(counted(write)); baton.Go(counted(write)) },
	"library-other-slot": func() {
		c := baton.NewChan[int](2)
		baton.Go(counted(func() { write(); c.Send(1) }))
		settle()
		c.Send(2)
		write()
	},
	"library-failed-try": func() {
		c := baton.NewChan[int](0)
		baton.Go(counted(func() { write(); c.TrySend(1) }))
		settle()
		c.TryRecv()
		write()
	},
	"library-close": func() {
		c := baton.NewChan[int](1)
		baton.Go(counted(func() { c.Send(1) }))
		settle()
		c.Close()
	},
}

func main() {
	if len(os.Args) > 1 {
		races[os.Args[1]]()
		settle()
		return
	}
	for name := range races {
		fmt.Println(name)
	}
}
