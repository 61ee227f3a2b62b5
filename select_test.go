package baton_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/baton/baton"
)

func TestSelectIsFair(t *testing.T) {
	const rounds = 30_000
	closed, roomy := baton.NewChan[int](0), baton.NewChan[struct{}](rounds)
	closed.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var chosen [4]int
	for range rounds {
		chosen[baton.Select(closed.RecvCase(nil, nil), roomy.SendCase(new(struct{})), baton.ContextCase(ctx), baton.DefaultCase())]++
	}
	// 1,000 is twelve standard deviations.
	if min(chosen[0], chosen[1], chosen[2]) < rounds/3-1000 || chosen[3] != 0 {
		t.Errorf("the cases were chosen %v times", chosen)
	}
}

func TestAWaitingSelectIsFairToCasesOnOneChannel(t *testing.T) {
	const rounds = 3000
	ch, values := baton.NewChan[int](0), [3]int{0, 1, 2}
	baton.Go(func() {
		for range rounds {
			baton.Select(ch.SendCase(&values[0]), ch.SendCase(&values[1]), ch.SendCase(&values[2]))
		}
	})
	var chosen [3]int
	inG(func() {
		for range rounds {
			baton.Yield()
			v, _ := ch.Recv()
			chosen[v]++
		}
	})
	if min(chosen[0], chosen[1], chosen[2]) < rounds/6 {
		t.Errorf("the cases were chosen %v times", chosen)
	}
}

func TestSelectsMeetEachOtherExactlyOnce(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		const members, each = 6, 2000
		a, b, stop := baton.NewChan[int](0), baton.NewChan[int](1), baton.NewChan[int](0)
		var received atomic.Int64
		var sending baton.WaitGroup
		sending.Add(members)
		for range members {
			c.start(func() {
				for next, v := 1, 0; ; {
					outA, outB := a, b
					if next > each {
						outA, outB = nil, nil
					}
					switch baton.Select(outA.SendCase(&next), outB.SendCase(&next), a.RecvCase(&v, nil), b.RecvCase(&v, nil), stop.RecvCase(nil, nil)) {
					case 0, 1:
						if next++; next > each {
							sending.Done()
						}
					case 2, 3:
						received.Add(int64(v))
					default:
						return
					}
				}
			})
		}
		sending.Wait()
		stop.Close()
		c.wait()
		left, _, _ := b.TryRecv()
		equal(t, "sum", received.Load()+int64(left), members*each*(each+1)/2)
	})
}

func TestSelectDoesNotMeetItself(t *testing.T) {
	ch, v := baton.NewChan[int](0), 0
	equal(t, "case", baton.Select(ch.SendCase(&v), ch.RecvCase(&v, nil), baton.TimeoutCase(time.Millisecond)), 2)
}

// One of two channels always holds a value, so the default is never right.
func TestDefaultNeedsAMomentWithNothingReady(t *testing.T) {
	for range 20_000 {
		a, b := baton.NewChan[int](1), baton.NewChan[int](1)
		a.Send(1)
		got := make(chan int)
		go func() { got <- baton.Select(b.RecvCase(nil, nil), a.RecvCase(nil, nil), baton.DefaultCase()) }()
		b.Send(1)
		a.TryRecv()
		if <-got == 2 {
			t.Fatal("the default was chosen")
		}
	}
}

func TestSelectReportsClose(t *testing.T) {
	ch, v, ok := baton.NewChan[string](0), "stale", true
	baton.Go(ch.Close)
	equal(t, "case", baton.Select(baton.Case{}, ch.RecvCase(&v, &ok)), 1)
	equal(t, "value", v, "")
	equal(t, "ok", ok, false)
}

func TestSelectOverManyCases(t *testing.T) {
	chans, cases, v := make([]*baton.Chan[int], 200), make([]baton.Case, 200), 0
	for i := range chans {
		chans[i] = baton.NewChan[int](0)
		cases[i] = chans[i].RecvCase(&v, nil)
	}
	for i, ch := range chans {
		baton.Go(func() { ch.Send(-i) })
		equal(t, "case", baton.Select(cases...), i)
		equal(t, "value", v, -i)
	}
}

func TestTheShortestTimeoutWinsAndIsNotEarly(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		for range 8 {
			c.start(func() {
				start := time.Now()
				equal(t, "case", baton.Select(baton.TimeoutCase(time.Hour), baton.TimeoutCase(3*time.Millisecond)), 1)
				equal(t, "early", time.Since(start) < 3*time.Millisecond, false)
			})
		}
	})
}

func TestTimeoutsAndCancellationsLoseNoValue(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		const n = 3000
		ch := baton.NewChan[int](0)
		persist := func(attempt baton.Case) {
			ctx, cancel := context.WithCancel(t.Context())
			go cancel()
			if baton.Select(attempt, baton.TimeoutCase(2*time.Microsecond), baton.ContextCase(ctx)) != 0 {
				baton.Select(attempt)
			}
			// A stale alarm would end this one.
			done := baton.NewChan[int](0)
			baton.Go(done.Close)
			equal(t, "case", baton.Select(done.RecvCase(nil, nil), baton.TimeoutCase(time.Hour)), 0)
		}
		c.start(func() {
			for i := range n {
				persist(ch.SendCase(&i))
			}
		})
		c.start(func() {
			for i, v := 0, 0; i < n; i++ {
				persist(ch.RecvCase(&v, nil))
				equal(t, "value", v, i)
			}
		})
	})
}

func TestSelectMisuse(t *testing.T) {
	wantPanic(t, "more than one DefaultCase", func() { baton.Select(baton.DefaultCase(), baton.DefaultCase()) })
	wantPanic(t, "nil Context", func() { baton.ContextCase(nil) }) //nolint:staticcheck // the misuse under test
	wantPanic(t, "SendCase of a nil pointer", func() { baton.NewChan[int](1).SendCase(nil) })
}

//go:noinline
func offer(ch *baton.Chan[*[4]int], n int) {
	v := &[4]int{n}
	baton.Select(ch.SendCase(&v))
}

// A value left on offer's stack would be overwritten by the second call.
func TestWhatSelectSendsOutlivesTheSender(t *testing.T) {
	ch := baton.NewChan[*[4]int](2)
	offer(ch, 1)
	offer(ch, 2)
	first, _ := ch.Recv()
	equal(t, "the first value", first[0], 1)
}

// Some depth makes the stack move at each point within Select.
func TestSelectWritesToAStackThatMoves(t *testing.T) {
	var at func(depth int)
	at = func(depth int) {
		if depth > 0 {
			at(depth - 1)
			return
		}
		ch, v, ok := baton.NewChan[int](0), 0, false
		baton.Go(func() { ch.Send(7) })
		baton.Select(ch.RecvCase(&v, &ok), baton.TimeoutCase(time.Hour))
		equal(t, "the right results", v == 7 && ok, true)
	}
	var wg baton.WaitGroup
	for depth := range 300 {
		asGoroutine(&wg, func() { at(depth) })
	}
	wg.Wait()
}

// The first channel is always sent on before the second.
func TestSelectInOrderNeverPassesOverAnEarlierCase(t *testing.T) {
	for range 10_000 {
		a, b := baton.NewChan[int](1), baton.NewChan[int](1)
		go func() { a.Send(1); b.Send(1) }()
		equal(t, "case", baton.SelectInOrder(a.RecvCase(nil, nil), b.RecvCase(nil, nil), baton.ContextCase(t.Context())), 0)
	}
}
