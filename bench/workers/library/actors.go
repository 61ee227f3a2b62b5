package main

import (
	"context"
	"time"

	"github.com/baton/baton"
	"github.com/baton/baton/bench/internal/trial"
)

type request struct {
	value int
	reply *baton.Chan[int]
}

// mailboxes lead to actors that answer each request with its value plus one.
type mailboxes []*baton.Chan[request]

func startActors(t *trial.T) mailboxes {
	boxes := make(mailboxes, t.Consumers)
	for i := range boxes {
		box := baton.NewChan[request](t.Cap)
		boxes[i] = box
		baton.Go(func() {
			for r := range box.All() {
				r.reply.Send(r.value + 1)
			}
		})
	}
	return boxes
}

func (boxes mailboxes) stop() {
	for _, box := range boxes {
		box.Close()
	}
}

func actors(t *trial.T) uint64 {
	boxes := startActors(t)
	defer boxes.stop()
	return team(t.Tasks, func(id int) (sum uint64) {
		reply := baton.NewChan[int](0)
		for i, turn := id, id; i < t.N; i, turn = i+t.Tasks, turn+1 {
			boxes[turn%len(boxes)].Send(request{i, reply})
			v, _ := reply.Recv()
			sum += uint64(v)
		}
		return sum
	})
}

func timeouts(t *trial.T) uint64 {
	boxes := startActors(t)
	defer boxes.stop()
	return team(t.Tasks, func(id int) (sum uint64) {
		reply := baton.NewChan[int](1)
		var v int
		for i, turn := id, id; i < t.N; i, turn = i+t.Tasks, turn+1 {
			ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
			boxes[turn%len(boxes)].Send(request{i, reply})
			if baton.Select(reply.RecvCase(&v, nil), baton.ContextCase(ctx)) == 0 {
				sum += uint64(v)
			}
			cancel()
		}
		return sum
	})
}
