package baton_test

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"weak"

	"github.com/baton/baton"
)

func TestEveryValueArrivesOnceAndInOrder(t *testing.T) {
	const senders, receivers, each = 5, 3, 1000
	for _, size := range []int{0, 1, 2, 3, 64} {
		t.Run(strconv.Itoa(size), func(t *testing.T) {
			withCrowds(t, func(t *testing.T, c *crowd) {
				ch := baton.NewChan[[2]int](size)
				var seen [senders][each]atomic.Int32
				var finished atomic.Int32
				for id := range senders {
					c.start(func() {
						for i := range each {
							ch.Send([2]int{id, i})
						}
						if finished.Add(1) == senders {
							ch.Close()
						}
					})
				}
				for range receivers {
					c.start(func() {
						var next [senders]int
						for v := range ch.All() {
							if v[1] < next[v[0]] {
								t.Errorf("value %d of sender %d came after value %d", v[1], v[0], next[v[0]]-1)
							}
							next[v[0]] = v[1] + 1
							seen[v[0]][v[1]].Add(1)
						}
					})
				}
				c.wait()
				for i := range senders * each {
					equal(t, "arrivals of a value", seen[i/each][i%each].Load(), 1)
				}
			})
		})
	}
}

// passValues sends values that only the channel refers to, while collections run.
func passValues[T any](t *testing.T, value func(int) T, same func(a, b T) bool) {
	for _, size := range []int{0, 1, 5} {
		const n = 200
		ch := baton.NewChan[T](size)
		baton.Go(func() {
			for i := range n {
				ch.Send(value(i))
			}
			ch.Close()
		})
		inG(func() {
			for i := range n {
				if i%64 == 0 {
					runtime.GC()
				}
				if v, ok := ch.Recv(); !ok || !same(v, value(i)) {
					t.Errorf("%T, size %d: value %d is %v, %v", v, size, i, v, ok)
				}
			}
			if v, ok := ch.Recv(); ok || fmt.Sprint(v) != fmt.Sprint(*new(T)) {
				t.Errorf("%T, size %d: a closed channel gave %v, %v", v, size, v, ok)
			}
		})
	}
}

func identical[T comparable](a, b T) bool { return a == b }

func TestElementsOfEveryShape(t *testing.T) {
	type record struct {
		pad  [30]int
		name string
	}
	passValues(t, func(int) struct{} { return struct{}{} }, identical)
	passValues(t, func(i int) byte { return byte(i) }, identical)
	passValues(t, func(i int) [3]byte { return [3]byte{1, byte(i), 3} }, identical)
	passValues(t, func(i int) [8]byte { return [8]byte{7: byte(i)} }, identical)
	passValues(t, func(i int) int { return i }, identical)
	passValues(t, func(i int) complex128 { return complex(float64(i), 1) }, identical)
	passValues(t, strconv.Itoa, identical)
	passValues(t, func(i int) *int { return &i }, func(a, b *int) bool { return *a == *b })
	passValues(t, func(i int) []int { return []int{i, i} }, slices.Equal)
	passValues(t, func(i int) error { return errors.New(strconv.Itoa(i)) }, func(a, b error) bool { return a.Error() == b.Error() })
	passValues(t, func(i int) record { return record{[30]int{29: i}, strconv.Itoa(i)} }, identical)
}

func TestAChannelDoesNotKeepReceivedValues(t *testing.T) {
	for _, size := range []int{0, 1, 8} {
		ch, v := baton.NewChan[*[64]int](size), new([64]int)
		gone := weak.Make(v)
		var wg baton.WaitGroup
		wg.Go(func() { ch.Recv() })
		ch.Send(v)
		wg.Wait()
		runtime.GC()
		equal(t, "the value after a collection", gone.Value(), nil)
		runtime.KeepAlive(ch)
	}
}

func TestTryAndLen(t *testing.T) {
	ch := baton.NewChan[int](2)
	tryRecv := func() string { return fmt.Sprint(ch.TryRecv()) }
	equal(t, "TryRecv when empty", tryRecv(), "0 false false")
	equal(t, "three TrySends", [3]bool{ch.TrySend(1), ch.TrySend(2), ch.TrySend(3)}, [3]bool{true, true, false})
	equal(t, "Len and Cap", [2]int{ch.Len(), ch.Cap()}, [2]int{2, 2})
	equal(t, "TryRecv", tryRecv(), "1 true true")
	ch.Close()
	equal(t, "TryRecv when closed", tryRecv(), "2 true true")
	equal(t, "TryRecv when drained", tryRecv(), "0 false true")
}

func TestTrySendMeetsAWaitingReceiver(t *testing.T) {
	ch := baton.NewChan[int](0)
	got := baton.Spawn(func() int { v, _ := ch.Recv(); return v })
	for !ch.TrySend(7) {
		baton.Yield()
	}
	equal(t, "received", got.Join(), 7)
}

func TestCloseEndsEveryReceive(t *testing.T) {
	withCrowds(t, func(t *testing.T, c *crowd) {
		ch := baton.NewChan[int](0)
		for range 20 {
			c.start(func() { equal(t, "Recv", fmt.Sprint(ch.Recv()), "0 false") })
		}
		c.start(ch.Close)
	})
}

func TestNilChannelIsNeverReady(t *testing.T) {
	var ch *baton.Chan[int]
	equal(t, "TrySend", ch.TrySend(1), false)
	equal(t, "TryRecv", fmt.Sprint(ch.TryRecv()), "0 false false")
	equal(t, "Len and Cap", ch.Len()+ch.Cap(), 0)
	v := 1
	equal(t, "Select", baton.Select(ch.SendCase(&v), ch.RecvCase(nil, nil), baton.DefaultCase()), 2)
}

func TestChannelMisuse(t *testing.T) {
	closed := baton.NewChan[int](1)
	closed.Close()
	wantPanic(t, "close of closed channel", closed.Close)
	wantPanic(t, "close of nil channel", (*baton.Chan[int])(nil).Close)
	wantPanic(t, "send on closed channel", func() { closed.Send(1) })
	wantPanic(t, "send on closed channel", func() { closed.TrySend(1) })
	wantPanic(t, "negative size", func() { baton.NewChan[int](-1) })
	wantPanic(t, "NewChan did not make", func() { new(baton.Chan[int]).Send(1) })
	wantPanic(t, "NewChan did not make", func() { new(baton.Chan[int]).Recv() })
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
