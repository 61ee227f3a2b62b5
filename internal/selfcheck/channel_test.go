//go:build batonsearch

package selfcheck

import (
	"slices"
	"testing"

	"github.com/baton/baton"
)

func TestRendezvous(t *testing.T) {
	w, c := newWorld(t, 2), baton.NewChan[int](0)
	w.onP(func() { c.Send(7) })
	w.onP(func() { v, ok := c.Recv(); w.want("the value arrives", v == 7 && ok) })
	w.search(nil)
}

func TestRendezvousWithAPlainGoroutine(t *testing.T) {
	w, c := newWorld(t, 1), baton.NewChan[int](0)
	w.onP(func() { v, _ := c.Recv(); c.Send(v + 1) })
	w.search(func() { c.Send(7); v, _ := c.Recv(); w.want("the answer arrives", v == 8) })
}

func transfer(t *testing.T, c *baton.Chan[int], values ...int) {
	w := newWorld(t, 1)
	w.outside(func() {
		for _, v := range values {
			c.Send(v)
		}
		c.Close()
	})
	w.search(func() { w.want("the values arrive in order", slices.Equal(slices.Collect(c.All()), values)) })
}

func TestOneSlot(t *testing.T)    { transfer(t, baton.NewChan[int](1), 1, 2, 3) }
func TestThreeSlots(t *testing.T) { transfer(t, baton.NewChan[int](3), 1, 2, 3, 4, 5) }

func TestBatches(t *testing.T) {
	w, c, values := newWorld(t, 1), baton.NewChan[int](2), []int{1, 2, 3, 4}
	w.outside(func() { c.SendBatch(values) })
	w.search(func() {
		got := make([]int, len(values))
		for n := 0; n < len(got); n += c.RecvBatch(got[n:]) {
		}
		w.want("the values arrive in order", slices.Equal(got, values))
	})
}

func TestSelectTakesOneOfTwoSenders(t *testing.T) {
	w, cs := newWorld(t, 1), [2]*baton.Chan[int]{baton.NewChan[int](1), baton.NewChan[int](1)}
	w.outside(func() { cs[0].Send(10) })
	w.outside(func() { cs[1].Send(11) })
	var v, chosen int
	w.search(func() { chosen = baton.Select(cs[0].RecvCase(&v, nil), cs[1].RecvCase(&v, nil)) })
	w.want("it has one value, and has left the other", v == 10+chosen && cs[chosen].Len() == 0 && cs[1-chosen].Len() == 1)
}

func TestTwoSelectsMeetOnce(t *testing.T) {
	w, a, b := newWorld(t, 1), baton.NewChan[int](0), baton.NewChan[int](0)
	var left, right, got int
	w.outside(func() { left = baton.Select(a.SendCase(new(10)), b.RecvCase(&got, nil)) })
	w.search(func() { right = baton.Select(b.SendCase(new(11)), a.RecvCase(&got, nil)) })
	w.want("they agree", left != right && got == 10+left)
}

func TestSelectRacesClose(t *testing.T) {
	w, a, b := newWorld(t, 1), baton.NewChan[int](0), baton.NewChan[int](0)
	var chosen int
	var sent bool
	w.onP(func() { chosen = baton.Select(a.RecvCase(nil, nil), b.RecvCase(nil, nil)) })
	w.outside(a.Close)
	w.search(func() { sent = b.TrySend(1) })
	w.want("a value that was sent was received", sent == (chosen == 1))
}

func TestDefaultOnlyIfNoCaseWasReady(t *testing.T) {
	w, a, b := newWorld(t, 1), baton.NewChan[int](1), baton.NewChan[int](1)
	b.Send(1)
	w.outside(func() { a.Send(1); b.TryRecv() })
	w.search(func() {
		w.want("one case is ready at every moment", baton.Select(a.RecvCase(nil, nil), b.RecvCase(nil, nil), baton.DefaultCase()) != 2)
	})
}

func TestTimeoutRacesSend(t *testing.T) {
	w, c := newWorld(t, 1), baton.NewChan[int](0)
	var chosen int
	var sent bool
	w.onP(func() { chosen = baton.Select(c.RecvCase(nil, nil), baton.TimeoutCase(1)) })
	w.search(func() { sent = c.TrySend(1) })
	w.want("a value that was sent was received", sent == (chosen == 0))
}
