// Tour has the scenes of docs/tour.md. Record one, and step through it:
//
//	baton run -record full.rec ./examples/tour full
//	baton view full.rec
package main

import (
	"log"
	"os"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

var scenes = map[string]func(){
	"full": full, "direct": direct, "rendezvous": rendezvous, "steal": steal, "handoff": handoff, "preempt": preempt,
}

func main() {
	if len(os.Args) != 2 || scenes[os.Args[1]] == nil {
		log.Fatal("name a scene: full, direct, rendezvous, steal, handoff or preempt")
	}
	runtime.GOMAXPROCS(1)
	scenes[os.Args[1]]()
}

func full() {
	jobs := make(chan int, 3)
	go func() {
		for job := range 5 {
			jobs <- job
		}
		close(jobs)
	}()
	runtime.Gosched()
	for range jobs {
	}
}

func direct() {
	results := make(chan int, 3)
	go func() {
		results <- 42
	}()
	<-results
}

func rendezvous() {
	baton := make(chan int)
	go func() {
		<-baton
	}()
	baton <- 1
}

func steal() {
	runtime.GOMAXPROCS(2)
	var workers sync.WaitGroup
	for range 8 {
		workers.Go(func() { compute(time.Millisecond) })
	}
	workers.Wait()
}

func compute(d time.Duration) {
	for start := time.Now(); time.Since(start) < d; {
	}
}

func handoff() {
	r, w, err := os.Pipe()
	if err != nil {
		log.Fatal(err)
	}
	go w.Close()
	// Fd makes the descriptor block in the kernel, where baton cannot park the reader.
	if err := readByte(r.Fd(), syscall.Read); err != nil {
		log.Fatal(err)
	}
}

func readByte[FD ~int | ~uintptr](fd uintptr, read func(FD, []byte) (int, error)) error {
	_, err := read(FD(fd), make([]byte, 1))
	return err
}

func preempt() {
	var stop atomic.Bool
	go stop.Store(true)
	for !stop.Load() {
	}
}
