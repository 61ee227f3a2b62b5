package corpus

import (
	"io"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"
	"time"
)

func TestFailLostUpdateAcrossRequests(t *testing.T) {
	var hits guarded[int]
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		if fixed {
			hits.update(func(n int) int { return n + 1 })
		} else {
			hits.set(hits.get() + 1)
		}
	}))
	defer server.Close()
	get := func() {
		response, err := server.Client().Get(server.URL)
		if err == nil {
			_, err = io.Copy(io.Discard, response.Body)
			expect(t, response.Body.Close(), nil)
		}
		expect(t, err, nil)
	}
	together(get, get)
	expect(t, hits.get(), 2)
}

func TestFailMapOrder(t *testing.T) {
	keys := slices.Collect(maps.Keys(map[int]bool{1: true, 2: true, 3: true}))
	if fixed {
		slices.Sort(keys)
	}
	expect(t, keys[0], 1)
}

func TestFailJitterOutlastsTheTimeout(t *testing.T) {
	done := make(chan bool, 1)
	time.AfterFunc(rand.N(time.Minute), func() { done <- true })
	select {
	case <-done:
	case <-time.After(time.Duration(58+room(3)) * time.Second):
		t.Error("no answer")
	}
}

func TestFailStopDoesNotWaitForTheFunction(t *testing.T) {
	var closed guarded[bool]
	var running sync.WaitGroup
	running.Add(1)
	timer := time.AfterFunc(time.Minute, func() {
		defer running.Done()
		expect(t, closed.get(), false)
	})
	time.Sleep(time.Minute)
	if timer.Stop() {
		running.Done()
	} else if fixed {
		running.Wait()
	}
	closed.set(true)
	running.Wait()
}

func TestFailAcrossMidnight(t *testing.T) {
	start := time.Now()
	time.Sleep(time.Hour)
	expect(t, fixed || time.Now().Day() == start.Day(), true)
}

func TestDeadlockBesideATicker(*testing.T) {
	ticker, stop := time.NewTicker(time.Second), make(chan struct{})
	defer close(stop)
	go func() {
		for {
			select {
			case <-ticker.C:
			case <-stop:
				return
			}
		}
	}()
	TestDeadlockLockOrder(nil)
}
