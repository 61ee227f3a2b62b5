package runq

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func items(each func(func(*int))) (all []int) {
	each(func(v *int) { all = append(all, *v) })
	return all
}

// A Ring and a Queue pass items back and forth, beside two slices that do the same.
func TestAgainstSlices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ring, queue := Ring[int]{head: 1<<32 - 100, tail: 1<<32 - 100}, Queue[int]{}
	var inRing, inQueue []int
	for v := 1; v < 10_000; v++ {
		n, got, want := random.IntN(len(inRing)+1), 0, 0
		switch op := random.IntN(40); {
		case op < 24 && !ring.Full():
			ring.PushBack(v)
			inRing = append(inRing, v)
		case op == 24 && !ring.Full():
			ring.PushFront(v)
			inRing = slices.Insert(inRing, 0, v)
		case op == 25 && n > 0:
			got, want, inRing = ring.PopFront(), inRing[0], inRing[1:]
		case op == 26 && n > 0:
			got, want, inRing = ring.PopBack(), inRing[len(inRing)-1], inRing[:len(inRing)-1]
		case op == 27 && n > 0:
			ring.Remove(n - 1)
			inRing = slices.Delete(inRing, n-1, n)
		case op == 28:
			ring.ReverseBack(n)
			slices.Reverse(inRing[len(inRing)-n:])
		case op == 29 && len(inQueue) < 3*Size:
			queue.PushFrom(&ring, n)
			inQueue, inRing = append(inQueue, inRing[:n]...), inRing[n:]
		case op == 30:
			n = queue.PopTo(&ring, Size/2)
			inRing, inQueue = append(inRing, inQueue[:n]...), inQueue[n:]
		case op == 31 && len(inQueue) < 3*Size:
			queue.Push(v)
			inQueue = append(inQueue, v)
		case len(inQueue) > 0:
			got, want, inQueue = queue.Pop(), inQueue[0], inQueue[1:]
		}
		if got != want || !slices.Equal(items(ring.Each), inRing) || !slices.Equal(items(queue.Each), inQueue) || queue.Len() != len(inQueue) {
			t.Fatalf("step %d: popped %d, want %d\nring %v\nwant %v\nqueue %v\nwant %v", v, got, want, items(ring.Each), inRing, items(queue.Each), inQueue)
		}
		if used := slices.DeleteFunc(slices.Clone(ring.items[:]), func(v int) bool { return v == 0 }); len(used) != len(inRing) {
			t.Fatalf("step %d: %d slots are set, for %d items", v, len(used), len(inRing))
		}
	}
}
