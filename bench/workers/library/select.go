package main

import (
	"github.com/baton/baton"
	"github.com/baton/baton/bench/internal/trial"
)

func selectOver(t *trial.T) uint64 {
	c := make([]*baton.Chan[int], t.Tasks)
	for id := range c {
		c[id] = baton.NewChan[int](t.Cap)
		baton.Go(func() { sendShare(t, c[id], id) })
	}
	var sum uint64
	var v int
	for range t.N {
		switch len(c) {
		case 2:
			baton.Select(c[0].RecvCase(&v, nil), c[1].RecvCase(&v, nil))
		case 4:
			baton.Select(
				c[0].RecvCase(&v, nil), c[1].RecvCase(&v, nil),
				c[2].RecvCase(&v, nil), c[3].RecvCase(&v, nil),
			)
		case 8:
			baton.Select(
				c[0].RecvCase(&v, nil), c[1].RecvCase(&v, nil),
				c[2].RecvCase(&v, nil), c[3].RecvCase(&v, nil),
				c[4].RecvCase(&v, nil), c[5].RecvCase(&v, nil),
				c[6].RecvCase(&v, nil), c[7].RecvCase(&v, nil),
			)
		}
		sum += uint64(v)
	}
	return sum
}
