// Package runq holds the queues in which runnable Gs wait. None of them locks:
// each belongs to a P or to the scheduler, whose lock guards it.
package runq

import "github.com/baton/baton/internal/core/host"

// Size is the capacity of a Ring. It is a power of two.
const Size = 256

// A Ring is a double-ended queue of at most Size items. A slot that is not in
// use is zero, so that it keeps nothing alive.
type Ring[T any] struct {
	head, tail uint32 // count up, and wrap
	items      [Size]T
}

// Len returns the number of items. Without the lock it is a hint, and may even
// be negative.
func (r *Ring[T]) Len() int { return int(int32(r.tail - r.head)) }

// Full reports whether there is no room for another item.
func (r *Ring[T]) Full() bool { return r.tail-r.head == Size }

// At returns the slot of the item that is i places from the front.
func (r *Ring[T]) At(i int) *T { return &r.items[(r.head+uint32(i))%Size] }

// PushBack appends v to a Ring that is not full.
func (r *Ring[T]) PushBack(v T) {
	r.items[r.tail%Size] = v
	r.tail++
}

// Extend is PushBack of the zero item. It returns the slot.
func (r *Ring[T]) Extend() *T {
	r.tail++
	return &r.items[(r.tail-1)%Size]
}

// PushFront puts v first in a Ring that is not full.
func (r *Ring[T]) PushFront(v T) {
	r.head--
	r.items[r.head%Size] = v
}

// PopFront removes the first item of a Ring that is not empty.
func (r *Ring[T]) PopFront() (v T) {
	slot := &r.items[r.head%Size]
	r.head++
	v, *slot = *slot, v
	return v
}

// PopBack removes the last item of a Ring that is not empty.
func (r *Ring[T]) PopBack() (v T) {
	r.tail--
	slot := &r.items[r.tail%Size]
	v, *slot = *slot, v
	return v
}

// PopBackTo is PopBack for large items.
func (r *Ring[T]) PopBackTo(dst *T) {
	var zero T
	r.tail--
	slot := &r.items[r.tail%Size]
	*dst = *slot
	*slot = zero
}

// Remove removes the item that is i places from the front.
func (r *Ring[T]) Remove(i int) {
	for last := r.Len() - 1; i < last; i++ {
		*r.At(i) = *r.At(i + 1)
	}
	r.PopBack()
}

// ReverseBack reverses the order of the last n items.
func (r *Ring[T]) ReverseBack(n int) {
	for i, j := r.Len()-n, r.Len()-1; i < j; i, j = i+1, j-1 {
		a, b := r.At(i), r.At(j)
		*a, *b = *b, *a
	}
}

// MoveTo moves up to n items from the front of r to the back of dst, and returns
// how many there were, and room for.
func (r *Ring[T]) MoveTo(dst *Ring[T], n int) int {
	n = min(n, r.Len(), Size-dst.Len())
	for left := n; left > 0; {
		from := r.items[r.head%Size:]
		from = from[:min(left, len(from))]
		moved := host.CopySlice(dst.items[dst.tail%Size:], from)
		clear(from[:moved])
		r.head += uint32(moved)
		dst.tail += uint32(moved)
		left -= moved
	}
	return n
}

// Each calls f with the slot of each item, front to back.
func (r *Ring[T]) Each(f func(*T)) {
	for i := range r.Len() {
		f(r.At(i))
	}
}
