//go:build batonruntime

package sync

import (
	"internal/race"
	"runtime"
)

// A batonStock holds a Pool's items in deterministic mode, where neither threads nor
// collections may decide what Get finds.
type batonStock struct {
	n       int
	items   [64]any
	stepped bool // the program uses it, not only plumbing
	pool    *Pool
	next    *batonStock
}

var batonStocks *batonStock

func init() {
	runtime.BatonEmptyPools = func(all bool) {
		for link := &batonStocks; *link != nil; {
			if stock := *link; all || stock.stepped {
				stock.pool.baton, *link = nil, stock.next
			} else {
				link = &stock.next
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
	if s := p.baton; s.n < len(s.items) {
		s.items[s.n] = x
		s.n++
		s.stepped = s.stepped || runtime.BatonStepped()
	}
}

func (p *Pool) batonGet() (x any) {
	// A finalizer can run during any call, so the count is read again.
	if s := p.baton; s != nil && s.n > 0 && runtime.BatonPoolHits() && s.n > 0 {
		s.n--
		x, s.items[s.n] = s.items[s.n], nil
		if race.Enabled {
			race.Acquire(poolRaceAddr(x))
		}
	} else if p.New != nil {
		x = p.New()
	}
	return x
}
