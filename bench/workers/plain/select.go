package main

import "github.com/baton/baton/bench/internal/trial"

func selectOver(t *trial.T) uint64 {
	c := make([]chan int, t.Tasks)
	for id := range c {
		c[id] = make(chan int, t.Cap)
		go sendShare(t, c[id], id)
	}
	var sum uint64
	for range t.N {
		var v int
		switch len(c) {
		case 2:
			select {
			case v = <-c[0]:
			case v = <-c[1]:
			}
		case 4:
			select {
			case v = <-c[0]:
			case v = <-c[1]:
			case v = <-c[2]:
			case v = <-c[3]:
			}
		case 8:
			select {
			case v = <-c[0]:
			case v = <-c[1]:
			case v = <-c[2]:
			case v = <-c[3]:
			case v = <-c[4]:
			case v = <-c[5]:
			case v = <-c[6]:
			case v = <-c[7]:
			}
		}
		sum += uint64(v)
	}
	return sum
}
