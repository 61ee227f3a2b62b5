package corpus

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/baton/baton"
)

func TestFailResultOrCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan int, 1)
	go func() { result <- 7; cancel() }()
	got := 0
	select {
	case got = <-result:
	case <-ctx.Done():
		if fixed {
			got = <-result
		}
	}
	expect(t, got, 7)
}

func TestFailDataOrStop(t *testing.T) {
	data, stop, sum := make(chan int, 3), make(chan struct{}), 0
	together(func() {
		for i := range 3 {
			data <- i + 1
		}
		close(stop)
	}, func() {
		for {
			select {
			case v := <-data:
				sum += v
			case <-stop:
				for fixed && len(data) > 0 {
					sum += <-data
				}
				return
			}
		}
	})
	expect(t, sum, 6)
}

func room(n int) int {
	if fixed {
		return n
	}
	return 0
}

func TestLeakAbandonedSender(*testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	result := make(chan int, room(1))
	go func() { result <- 1 }()
	go cancel()
	select {
	case <-result:
	case <-ctx.Done():
	}
}

func TestLeakFirstErrorWins(*testing.T) {
	results := make(chan error, room(2))
	go func() { results <- nil }()
	go func() { results <- errors.ErrUnsupported }()
	for range 2 {
		if <-results != nil {
			return
		}
	}
}

func TestLeakTimeoutTiesWithWork(*testing.T) {
	done := make(chan bool, room(1))
	go func() { time.Sleep(time.Second); done <- true }()
	select {
	case <-done:
	case <-time.After(time.Second):
	}
}

func TestDeadlockDroppedNotification(*testing.T) {
	wake := make(chan struct{}, room(1))
	go func() {
		select {
		case wake <- struct{}{}:
		default:
		}
	}()
	<-wake
}

func TestPanicDoubleClose(*testing.T) {
	done := make(chan struct{})
	stop := func() {
		select {
		case <-done:
		default:
			close(done)
		}
	}
	if fixed {
		stop = sync.OnceFunc(stop)
	}
	together(stop, stop)
}

func TestPanicSendAfterClose(*testing.T) {
	var closed guarded[bool]
	events := make(chan int, 1)
	together(func() {
		closed.update(func(bool) bool { close(events); return true })
	}, func() {
		if fixed {
			closed.update(func(is bool) bool {
				if !is {
					events <- 1
				}
				return is
			})
		} else if !closed.get() {
			events <- 1
		}
	})
}

func TestDeadlockSendHoldingTheClosersLock(*testing.T) {
	var mu sync.Mutex
	events, quit := make(chan int), make(chan struct{})
	together(func() {
		mu.Lock()
		defer mu.Unlock()
		select {
		case events <- 1:
		case <-quit:
		}
	}, func() {
		if !fixed {
			mu.Lock()
			defer mu.Unlock()
		}
		close(quit)
	})
}

func TestDeadlockLenThenReceive(*testing.T) {
	jobs := make(chan int, 1)
	jobs <- 1
	take := func() {
		if fixed {
			select {
			case <-jobs:
			default:
			}
		} else if len(jobs) > 0 {
			<-jobs
		}
	}
	together(take, take)
}

func TestDeadlockRequestToAStoppedServer(*testing.T) {
	requests, stop := make(chan int), make(chan struct{})
	together(func() {
		for {
			select {
			case <-requests:
			case <-stop:
				return
			}
		}
	}, func() { close(stop) }, func() {
		var stopped chan struct{}
		if fixed {
			stopped = stop
		}
		select {
		case requests <- 1:
		case <-stopped:
		}
	})
}

func TestFailRepliesCross(t *testing.T) {
	type request struct {
		n     int
		reply chan int
	}
	requests, shared := make(chan request), make(chan int, 2)
	defer close(requests)
	go func() {
		for r := range requests {
			r.reply <- 2 * r.n
		}
	}()
	ask := func(n int) {
		r := request{n, shared}
		if fixed {
			r.reply = make(chan int)
		}
		requests <- r
		expect(t, <-r.reply, 2*n)
	}
	together(func() { ask(1) }, func() { ask(2) })
}

func TestFailOrderOfResults(t *testing.T) {
	results := make(chan int, 3)
	for i := range 3 {
		if send := func() { results <- i }; fixed {
			send()
		} else {
			go send()
		}
	}
	expect(t, [3]int{<-results, <-results, <-results}, [3]int{0, 1, 2})
}

func TestDeadlockTwoTokensEach(*testing.T) {
	var turn sync.Mutex
	tokens := make(chan struct{}, 2)
	use := func() {
		if fixed {
			turn.Lock()
			defer turn.Unlock()
		}
		tokens <- struct{}{}
		tokens <- struct{}{}
		<-tokens
		<-tokens
	}
	together(use, use)
}

func TestDeadlockInTheLibrary(*testing.T) {
	wake := baton.NewChan[int](room(1))
	baton.Go(func() { wake.TrySend(1) })
	wake.Recv()
}

func TestFailLibrarySelect(t *testing.T) {
	data, stop, got := baton.NewChan[int](1), baton.NewChan[int](0), 0
	baton.Go(func() { data.Send(7); stop.Close() })
	if baton.Select(data.RecvCase(&got, nil), stop.RecvCase(nil, nil)) == 1 && fixed {
		got, _ = data.Recv()
	}
	expect(t, got, 7)
}
