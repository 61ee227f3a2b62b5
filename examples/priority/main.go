// Priority shows what a class does for a server's latency. It asks its own HTTP server
// for pages while background work fills every core, first with all goroutines equal and
// then with the server and its client in a class of higher priority.
//
//	baton run ./examples/priority
//
// Under go run the class has no effect: net/http's goroutines are baton's only there.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/baton/baton"
)

func main() {
	const requests = 100
	fmt.Println("p99 without classes:", p99(baton.Go, requests).Round(time.Microsecond))
	fmt.Println("p99 with a class:   ", p99(baton.NewClass("requests", baton.Priority(1)).Go, requests).Round(time.Microsecond))
}

// p99 runs a server and its client by start, beside background work.
func p99(start func(func()), requests int) time.Duration {
	var stop atomic.Bool
	defer stop.Store(true)
	for range 2 * runtime.GOMAXPROCS(0) {
		go func() {
			for !stop.Load() { //nolint:revive // stands for a long computation
			}
		}()
	}
	result := make(chan []time.Duration)
	start(func() { result <- measure(requests) })
	delays := <-result
	slices.Sort(delays)
	return delays[(len(delays)-1)*99/100]
}

// measure starts the server. Its goroutines, and the client's, inherit the caller's class.
func measure(requests int) (delays []time.Duration) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	for range requests {
		start := time.Now()
		response, err := server.Client().Get(server.URL)
		if err == nil {
			_, err = io.Copy(io.Discard, response.Body)
			err = errors.Join(err, response.Body.Close())
		}
		if err != nil {
			log.Fatal("the request failed: ", err)
		}
		delays = append(delays, time.Since(start))
	}
	return delays
}
