package main

import (
	"context"
	"time"

	"github.com/baton/baton/bench/internal/trial"
)

type request struct {
	value int
	reply chan<- int
}

// mailboxes lead to actors that answer each request with its value plus one.
type mailboxes []chan request

func startActors(t *trial.T) mailboxes {
	boxes := make(mailboxes, t.Consumers)
	for i := range boxes {
		box := make(chan request, t.Cap)
		boxes[i] = box
		go func() {
			for r := range box {
				r.reply <- r.value + 1
			}
		}()
	}
	return boxes
}

func (boxes mailboxes) stop() {
	for _, box := range boxes {
		close(box)
	}
}

func actors(t *trial.T) uint64 {
	boxes := startActors(t)
	defer boxes.stop()
	return team(t.Tasks, func(id int) (sum uint64) {
		reply := make(chan int)
		for i, turn := id, id; i < t.N; i, turn = i+t.Tasks, turn+1 {
			boxes[turn%len(boxes)] <- request{i, reply}
			sum += uint64(<-reply)
		}
		return sum
	})
}

func timeouts(t *trial.T) uint64 {
	boxes := startActors(t)
	defer boxes.stop()
	return team(t.Tasks, func(id int) (sum uint64) {
		reply := make(chan int, 1)
		for i, turn := id, id; i < t.N; i, turn = i+t.Tasks, turn+1 {
			ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
			boxes[turn%len(boxes)] <- request{i, reply}
			select {
			case v := <-reply:
				sum += uint64(v)
			case <-ctx.Done():
			}
			cancel()
		}
		return sum
	})
}
