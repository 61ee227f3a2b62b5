//go:build batonruntime

package sync

import (
	"internal/race"
	"runtime"
)

// A batonStock holds a Pool's items in deterministic mode, where neither threads nor
// collections may decide what Get finds.
type batonStock struct {
	// As in one P's part of a real Pool, first is filled and taken before the stack.
	first any
	n     int
	stack [128]any

	stepped bool // the program uses it, not only plumbing
	old     bool // nothing has been put since runtime.GC
	pool    *Pool
	next    *batonStock
}

var batonStocks *batonStock

func init() {
	runtime.BatonEmptyPools = func(collected bool) {
		for link := &batonStocks; *link != nil; {
			if stock := *link; collected && stock.old || !collected && stock.stepped {
				stock.pool.baton, *link = nil, stock.next
			} else {
				stock.old, link = stock.old || collected, &stock.next
			}
		}
	}
}

func (p *Pool) batonPut(x any) {
	if x == nil {
		return
	}
	if race.Enabled {
		race.ReleaseMerge(poolRaceAddr(x))
	}
	if p.baton == nil {
		stock := &batonStock{pool: p}
		stock.next, batonStocks, p.baton = batonStocks, stock, stock
	}
	s := p.baton
	if s.first == nil {
		s.first = x
	} else if s.n < len(s.stack) {
		s.stack[s.n] = x
		s.n++
	}
	s.old, s.stepped = false, s.stepped || runtime.BatonStepped()
}

func (p *Pool) batonGet() (x any) {
	// A finalizer can run during any call, so the stock is read again.
	if s := p.baton; s != nil && (s.first != nil || s.n > 0) && runtime.BatonPoolHits() {
		if x, s.first = s.first, nil; x == nil && s.n > 0 {
			s.n--
			x, s.stack[s.n] = s.stack[s.n], nil
		}
	}
	if race.Enabled && x != nil {
		race.Acquire(poolRaceAddr(x))
	}
	if x == nil && p.New != nil {
		x = p.New()
	}
	return x
}
