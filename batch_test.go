package baton_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/baton/baton"
)

func TestBatchesArriveOnceAndInOrder(t *testing.T) {
	const senders, each = 3, 2000
	for _, size := range []int{-1, 0, 1, 7, 100} {
		withCrowds(t, func(t *testing.T, c *crowd) {
			ch := baton.NewUnbounded[string]()
			if size >= 0 {
				ch = baton.NewChan[string](size)
			}
			var finished, count atomic.Int32
			for id := range senders {
				c.start(func() {
					var batch []string
					for i := range each {
						if batch = append(batch, strconv.Itoa(i*senders+id)); len(batch) > i%61 || i == each-1 {
							ch.SendBatch(batch)
							batch = batch[:0]
						}
					}
					if finished.Add(1) == senders {
						ch.Close()
					}
				})
			}
			var seen [senders * each]atomic.Bool
			for _, room := range []int{1, 40} {
				c.start(func() {
					buf, last := make([]string, room), [senders]int{-1, -1, -1}
					for n := ch.RecvBatch(buf); n > 0; n = ch.RecvBatch(buf) {
						for _, text := range buf[:n] {
							v, _ := strconv.Atoi(text)
							if v <= last[v%senders] || seen[v].Swap(true) {
								t.Errorf("size %d: %q after %d", size, text, last[v%senders])
							}
							last[v%senders] = v
						}
						count.Add(int32(n))
					}
				})
			}
			c.wait()
			equal(t, "values", count.Load(), senders*each)
		})
	}
}

func TestBatchMisuse(t *testing.T) {
	ch := baton.NewChan[int](4)
	ch.SendBatch(nil)
	ch.Send(1)
	ch.Close()
	wantPanic(t, "send on closed channel", func() { ch.SendBatch([]int{1}) })
	wantPanic(t, "empty slice", func() { ch.RecvBatch(nil) })
	buf := []int{7, 7}
	equal(t, "what is left", fmt.Sprint(ch.RecvBatch(buf), ch.RecvBatch(buf), buf), "1 0 [1 7]")
}

func heapBytes() int {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}

func TestUnboundedNeverWaitsAndGivesMemoryBack(t *testing.T) {
	const n = 50_000
	ch, before := baton.NewUnbounded[[64]int](), heapBytes()
	for i := range n {
		if v := [64]int{i}; i%2 == 0 {
			ch.Send(v)
		} else {
			equal(t, "case", baton.Select(ch.SendCase(&v), baton.DefaultCase()), 0)
		}
	}
	equal(t, "Len and Cap", [2]int{ch.Len(), ch.Cap()}, [2]int{n, math.MaxInt})
	full := heapBytes()
	for i := range n {
		v, _ := ch.Recv()
		equal(t, "value", v[0], i)
	}
	if kept := heapBytes() - before; kept > (full-before)/4 {
		t.Errorf("%d bytes are kept, of %d", kept, full-before)
	}
	runtime.KeepAlive(ch)
}

func TestACancelledCallNeitherLosesNorDoubles(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		ch := baton.NewChan[int](0)
		hasty := func() context.Context {
			ctx, cancel := context.WithCancel(t.Context())
			baton.Go(cancel)
			return ctx
		}
		c.start(func() {
			defer ch.Close()
			for i := range 2000 {
				if ch.SendContext(hasty(), i) != nil {
					ch.Send(i)
				}
			}
		})
		c.start(func() {
			for want := 0; ; want++ {
				v, err := ch.RecvContext(hasty())
				if errors.Is(err, context.Canceled) {
					v, err = ch.RecvContext(t.Context())
				}
				if err != nil {
					equal(t, "the end", fmt.Sprint(want, err), fmt.Sprint(2000, baton.ErrClosed))
					return
				}
				equal(t, "value", v, want)
			}
		})
	})
}

func TestADoneContextStopsACallThatCouldProceed(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	ch := baton.NewChan[int](2)
	ch.Send(1)
	_, err := ch.RecvContext(ctx)
	equal(t, "errors and Len", fmt.Sprint(err, ch.SendContext(ctx, 2), ch.Len()), "context canceled context canceled 1")
}

// The first channel is always sent on before the second.
func TestSelectInOrderNeverPassesOverAnEarlierCase(t *testing.T) {
	for range 10_000 {
		a, b := baton.NewChan[int](1), baton.NewChan[int](1)
		go func() { a.Send(1); b.Send(1) }()
		equal(t, "case", baton.SelectInOrder(a.RecvCase(nil, nil), b.RecvCase(nil, nil), baton.ContextCase(t.Context())), 0)
	}
}

func TestDoneCase(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		done, idle := make(chan struct{}), baton.NewChan[int](0)
		equal(t, "case", baton.Select(baton.DoneCase(done), baton.DoneCase(nil), baton.DefaultCase()), 2)
		for range 10 {
			c.start(func() { equal(t, "case", baton.Select(idle.RecvCase(nil, nil), baton.DoneCase(done)), 1) })
		}
		c.start(func() { close(done) })
	})
}
