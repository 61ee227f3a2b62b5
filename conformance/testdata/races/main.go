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

const settle = 20 * time.Millisecond

var races = map[string]func(){
	"successive": func() { go write(); go write() },
	"yield":      func() { go write(); runtime.Gosched(); write() },
	"timer":      func() { time.AfterFunc(time.Millisecond, write); time.Sleep(settle); write() },
	"other-slot": func() {
		c := make(chan int, 2)
		go func() { write(); c <- 1 }()
		time.Sleep(settle)
		c <- 2
		write()
	},
	"close": func() {
		c := make(chan int, 1)
		go func() { c <- 1 }()
		time.Sleep(settle)
		close(c)
	},
	"library-successive": func() { baton.Go(write); baton.Go(write) },
	"library-other-slot": func() {
		c := baton.NewChan[int](2)
		baton.Go(func() { write(); c.Send(1) })
		baton.Sleep(settle)
		c.Send(2)
		write()
	},
	"library-failed-try": func() {
		c := baton.NewChan[int](0)
		baton.Go(func() { write(); c.TrySend(1) })
		baton.Sleep(settle)
		c.TryRecv()
		write()
	},
	"library-close": func() {
		c := baton.NewChan[int](1)
		baton.Go(func() { c.Send(1) })
		baton.Sleep(settle)
		c.Close()
	},
}

func main() {
	if len(os.Args) > 1 {
		races[os.Args[1]]()
		time.Sleep(settle)
		return
	}
	for name := range races {
		fmt.Println(name)
	}
}
