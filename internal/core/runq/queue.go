package runq

// A Queue is a first-in, first-out queue without a bound: a list of Rings. It
// gives its memory back as it drains, but for two of them.
type Queue[T any] struct {
	n           int
	first, last *link[T] // only the last may be empty
	spare       *link[T]
}

type link[T any] struct {
	next *link[T]
	ring Ring[T]
}

// Len returns the number of items. Without the lock it is a hint.
func (q *Queue[T]) Len() int { return q.n }

// Push appends v.
func (q *Queue[T]) Push(v T) {
	if q.last == nil || q.last.ring.Full() {
		q.grow()
	}
	q.last.ring.PushBack(v)
	q.n++
}

// PushFrom moves the first n items of r to the back of q.
func (q *Queue[T]) PushFrom(r *Ring[T], n int) {
	for q.n += n; n > 0; n -= r.MoveTo(&q.last.ring, n) {
		if q.last == nil || q.last.ring.Full() {
			q.grow()
		}
	}
}

// Pop removes the first item of a Queue that is not empty.
func (q *Queue[T]) Pop() T {
	v := q.first.ring.PopFront()
	q.removed(1)
	return v
}

// PopTo moves up to n items from the front of q to the back of r, and returns
// how many it moved.
func (q *Queue[T]) PopTo(r *Ring[T], n int) int {
	if q.n == 0 {
		return 0
	}
	n = q.first.ring.MoveTo(r, n)
	q.removed(n)
	return n
}

// Each calls f with the slot of each item, first to last.
func (q *Queue[T]) Each(f func(*T)) {
	for l := q.first; l != nil; l = l.next {
		l.ring.Each(f)
	}
}

func (q *Queue[T]) grow() {
	l := q.spare
	if q.spare = nil; l == nil {
		l = new(link[T])
	}
	if q.last == nil {
		q.first = l
	} else {
		q.last.next = l
	}
	q.last = l
}

func (q *Queue[T]) removed(n int) {
	q.n -= n
	if l := q.first; l.ring.Len() == 0 && l != q.last {
		q.first, l.next, q.spare = l.next, nil, l
	}
}
