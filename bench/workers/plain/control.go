package main

import (
	"context"
	"reflect"

	"github.com/baton/baton/bench/internal/trial"
)

func withContext(t *trial.T) (inOrder uint64) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	c := make(chan uint64, t.Cap)
	go func() {
		for i := range uint64(t.N) {
			select {
			case c <- i:
			case <-ctx.Done():
			}
		}
	}()
	for range t.N {
		select {
		case v := <-c:
			if v == inOrder {
				inOrder++
			}
		case <-ctx.Done():
		}
	}
	return inOrder
}

func selectSlice(t *trial.T) (sum uint64) {
	cases := make([]reflect.SelectCase, t.Tasks)
	for id := range cases {
		c := make(chan int, t.Cap)
		cases[id] = reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(c)}
		go sendShare(t, c, id)
	}
	for range t.N {
		_, v, _ := reflect.Select(cases)
		sum += uint64(v.Int())
	}
	return sum
}
