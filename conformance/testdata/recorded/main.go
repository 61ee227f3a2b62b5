// Recorded keeps every queue of the scheduler busy: by the library, if it is given a file
// to record to, and else by the language.
package main

import (
	"log"
	"os"
	"sync"
	"time"

	"github.com/baton/baton"
)

const members = 280 // more than a P's queue holds

func work(id int, send func(int), sleep func(time.Duration)) {
	for start := time.Now(); id%20 == 0 && time.Since(start) < 200*time.Microsecond; {
	}
	if id%50 == 0 {
		sleep(time.Millisecond)
	}
	send(id)
}

func main() {
	if len(os.Args) == 1 {
		var wg sync.WaitGroup
		results, idle := make(chan int, 4), make(chan int)
		for id := range members {
			wg.Go(func() { work(id, func(v int) { results <- v }, time.Sleep) })
		}
		for range members {
			select {
			case <-results:
			case <-idle:
			}
		}
		wg.Wait()
		return
	}
	if err := baton.StartRecording(os.Args[1]); err != nil {
		log.Fatal(err)
	}
	baton.Spawn(func() int {
		results := baton.NewChan[int](4)
		for id := range members {
			baton.Go(func() { work(id, results.Send, baton.Sleep) })
		}
		for range members {
			results.Recv()
		}
		return 0
	}).Join()
	if err := baton.StopRecording(); err != nil || baton.ReadStats().Spawned != members+1 {
		log.Fatal(err, baton.ReadStats())
	}
}
