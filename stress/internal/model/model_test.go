package model

import (
	"testing"

	"github.com/baton/baton/stress/internal/history"
)

// A span is an Event of a G of its own.
type span struct {
	call, ret history.Time
	op        history.Op
	result    history.Result
}

// Each history has rests at 10 and 20.
func historyOf(spans []span) history.History {
	h := history.History{Capacities: capacities, Rests: []history.Time{10, 20}}
	for g, s := range spans {
		h.Events = append(h.Events, history.Event{G: g, Op: s.op, Call: s.call, Return: s.ret, Result: s.result})
	}
	return h
}

// A contrast is two histories that differ only in how they end.
type contrast struct{ start, legal, illegal []span }

var contrasts = map[string]contrast{
	"a value is lost": {
		[]span{{1, 2, do(out(1, 7)), done}},
		[]span{{3, 4, do(in(1)), got(7)}},
		[]span{{3, never, do(in(1)), done}},
	},
	"a value is doubled": {
		[]span{{1, 6, do(out(0, 7)), done}, {2, 4, do(in(0)), got(7)}},
		[]span{{3, never, do(in(0)), done}},
		[]span{{3, 5, do(in(0)), got(7)}},
	},
	"values are reordered": {
		[]span{{1, 3, do(out(2, 7)), done}, {5, 6, do(in(2)), got(8)}},
		[]span{{2, 4, do(out(2, 8)), done}},
		[]span{{4, 4, do(out(2, 8)), done}},
	},
	"a buffer overflows": {
		[]span{{1, 2, do(out(1, 7)), done}},
		[]span{{3, 4, try(out(1, 8)), failed}},
		[]span{{3, 4, try(out(1, 8)), done}},
	},
	"the length is stale": {
		[]span{{1, 3, do(out(1, 7)), done}},
		[]span{{2, 4, length(1), got(0)}},
		[]span{{4, 5, length(1), got(0)}},
	},
	"an unbuffered send returns before its receive begins": {
		[]span{{1, 3, do(out(0, 7)), done}},
		[]span{{2, 4, do(in(0)), got(7)}},
		[]span{{4, 5, do(in(0)), got(7)}},
	},
	"an unbuffered send has no receiver": {
		nil,
		[]span{{1, never, do(out(0, 7)), done}},
		[]span{{1, 2, do(out(0, 7)), done}},
	},
	"two that cannot wait meet": {
		[]span{{1, 3, try(out(0, 7)), done}},
		[]span{{2, 4, choose(in(0)), got(7)}},
		[]span{{2, 4, poll(in(0)), got(7)}},
	},
	"a select meets itself": {
		nil,
		[]span{{1, never, choose(in(0), out(0, 7)), done}},
		[]span{{1, 2, choose(in(0), out(0, 7)), got(7)}},
	},
	"a select performs two cases": {
		[]span{{1, 2, choose(out(1, 7), out(2, 8)), done}},
		[]span{{3, 4, try(in(2)), failed}},
		[]span{{3, 4, try(in(2)), got(8)}},
	},
	"default is taken beside a value": {
		[]span{{1, 3, do(out(1, 7)), done}},
		[]span{{2, 5, poll(in(0), in(1)), failed}},
		[]span{{4, 5, poll(in(0), in(1)), failed}},
	},
	"default is taken though one case or another was always ready": {
		[]span{{1, 2, do(out(1, 7)), done}, {3, 9, poll(in(1), in(2)), failed}, {6, 7, do(in(1)), got(7)}},
		[]span{{8, 8, do(out(2, 8)), done}},
		[]span{{4, 5, do(out(2, 8)), done}},
	},
	"default is taken beside a parked partner": {
		[]span{{1, never, do(in(0)), done}},
		[]span{{2, 3, try(out(0, 7)), failed}},
		[]span{{11, 12, try(out(0, 7)), failed}},
	},
	"a select misses a parked partner during a close": {
		[]span{{1, 15, do(in(0)), closed}, {11, 14, closing(0), done}},
		[]span{{12, 13, try(out(0, 7)), failed}},
		[]span{{12, 13, poll(out(0, 7)), failed}},
	},
	"two partners stay blocked": {
		[]span{{1, never, choose(in(1), in(0)), done}},
		[]span{{2, never, do(in(0)), done}},
		[]span{{2, never, do(out(0, 7)), done}},
	},
	"a wake-up comes a round late": {
		[]span{{2, 3, do(out(1, 7)), done}},
		[]span{{1, 9, do(in(1)), got(7)}},
		[]span{{1, 11, do(in(1)), got(7)}},
	},
	"a try waits": {
		nil,
		[]span{{1, 2, try(in(0)), failed}},
		[]span{{1, never, try(in(0)), done}},
	},
	"a nil channel is ready": {
		nil,
		[]span{{1, never, do(in(history.Nil)), done}},
		[]span{{1, 2, do(in(history.Nil)), closed}},
	},
	"close leaves a sender blocked": {
		[]span{{11, 12, closing(0), done}},
		[]span{{1, 13, do(out(0, 7)), sendPanic}},
		[]span{{1, never, do(out(0, 7)), done}},
	},
	"close drops the buffer": {
		[]span{{1, 2, do(out(1, 7)), done}, {3, 4, closing(1), done}},
		[]span{{5, 6, do(in(1)), got(7)}},
		[]span{{5, 6, do(in(1)), closed}},
	},
	"a closed channel takes a value": {
		[]span{{1, 2, closing(1), done}},
		[]span{{3, 4, try(out(1, 7)), sendPanic}},
		[]span{{3, 4, try(out(1, 7)), done}},
	},
	"both of two closes succeed": {
		[]span{{1, 3, closing(1), done}},
		[]span{{2, 4, closing(1), closePanic}},
		[]span{{2, 4, closing(1), done}},
	},
	"a lock has two holders": {
		[]span{{1, 2, wlock, done}, {5, 7, unlock, done}},
		[]span{{3, 6, wlock, done}},
		[]span{{3, 4, wlock, done}},
	},
	"a writer joins a reader": {
		[]span{{1, 2, rlock, done}},
		[]span{{3, 4, tryRLock, done}},
		[]span{{3, 4, tryLock, done}},
	},
	"a reader overtakes a parked writer": {
		[]span{{1, 2, rlock, done}, {3, never, wlock, done}},
		[]span{{11, never, rlock, done}},
		[]span{{11, 12, rlock, done}},
	},
	"the last reader leaves a writer blocked": {
		[]span{{1, 2, rlock, done}, {11, 12, runlock, done}},
		[]span{{3, 13, wlock, done}},
		[]span{{3, never, wlock, done}},
	},
	"TryLock fails on a lock that nobody is using": {
		[]span{{1, 2, wlock, done}, {3, 5, unlock, done}},
		[]span{{4, 7, tryLock, failed}},
		[]span{{6, 7, tryLock, failed}},
	},
}

func TestRejectsWrongHistories(t *testing.T) {
	for name, c := range contrasts {
		t.Run(name, func(t *testing.T) {
			if h := historyOf(append(c.legal, c.start...)); !Allows(h) {
				t.Errorf("rejected:\n%v", h)
			}
			if h := historyOf(append(c.illegal, c.start...)); Allows(h) {
				t.Errorf("allowed:\n%v", h)
			}
		})
	}
}
