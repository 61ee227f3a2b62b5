package baton_test

import (
	"fmt"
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
