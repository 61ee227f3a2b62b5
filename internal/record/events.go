package record

import (
	"container/heap"
	"encoding/binary"
	"fmt"
	"io"
	"iter"

	"github.com/baton/baton/internal/core/event"
)

// A cursor is a place in one stream.
type cursor struct {
	next    event.Event
	buffer  []byte
	unread  []byte
	extents []extent
	done    int64 // of the first
	stream  uint16
}

func (c *cursor) advance(file io.ReaderAt) (more bool, err error) {
	for len(c.unread) == 0 {
		if len(c.extents) == 0 {
			return false, nil
		}
		at := c.extents[0]
		c.unread = c.buffer[:min(int64(len(c.buffer)), at.length-c.done)]
		if _, err := file.ReadAt(c.unread, at.offset+c.done); err != nil && len(c.unread) > 0 {
			return false, fmt.Errorf("reading the recording: %w", err)
		}
		if c.done += int64(len(c.unread)); c.done == at.length {
			c.extents, c.done = c.extents[1:], 0
		}
	}
	b, u32 := c.unread, binary.LittleEndian.Uint32
	c.next = event.Event{
		Time: int64(binary.LittleEndian.Uint64(b)), G: u32(b[8:]), Other: u32(b[12:]), Object: u32(b[16:]), Site: u32(b[20:]),
		A: u32(b[24:]), B: u32(b[28:]), C: u32(b[32:]), P: binary.LittleEndian.Uint16(b[36:]), Kind: event.Kind(b[38]), Detail: b[39],
	}
	c.unread = b[event.Size:]
	return true, nil
}

// cursors is a heap, with the earliest next event on top.
type cursors []*cursor

func (h cursors) Len() int      { return len(h) }
func (h cursors) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h cursors) Less(i, j int) bool {
	return h[i].next.Time < h[j].next.Time || h[i].next.Time == h[j].next.Time && h[i].stream < h[j].stream
}
func (h *cursors) Push(c any) { *h = append(*h, c.(*cursor)) }
func (h *cursors) Pop() any   { *h = (*h)[:len(*h)-1]; return nil }

// Events yields the events in order, with times that count from the first. The memory
// that it takes does not grow with their number. Call Err afterwards.
func (r *Recording) Events() iter.Seq[event.Event] {
	return func(yield func(event.Event) bool) {
		var open cursors
		for stream, extents := range r.streams {
			c := &cursor{buffer: make([]byte, 400*event.Size), extents: extents, stream: stream}
			if r.step(c) {
				heap.Push(&open, c)
			}
		}
		var start, last int64
		if len(open) > 0 {
			start = open[0].next.Time
		}
		for len(open) > 0 && r.err == nil {
			e := open[0].next
			last = max(last, e.Time-start)
			if e.Time = last; e.Kind < event.Kinds && !yield(e) {
				return
			}
			if r.step(open[0]) {
				heap.Fix(&open, 0)
			} else {
				heap.Pop(&open)
			}
		}
	}
}

func (r *Recording) step(c *cursor) bool {
	more, err := c.advance(r.file)
	if err != nil {
		r.err = err
	}
	return more
}

// Err returns what has kept Events from yielding all.
func (r *Recording) Err() error { return r.err }
