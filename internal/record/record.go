// Package record reads recordings, whose format docs/recording.md gives.
package record

import (
	"bytes"
	"container/heap"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/baton/baton/internal/core/event"
)

// A Site is a line of source.
type Site struct {
	Function, File string
	Line           int
}

// A Note is what baton test says of the run.
type Note struct {
	Finding string
	Names   map[uint32]string // of the Gs, as Finding calls them
}

// A Recording is an open file of events.
type Recording struct {
	Sites    map[uint32]Site
	Note     Note
	Len      int  // of Events
	CutShort bool // the file ends within a chunk, or goes on with zeros

	file    io.ReaderAt
	streams map[uint16][]extent
	err     error
}

type extent struct{ offset, length int64 }

// Limits on what a file may ask for. The recorder stays far below them.
const (
	// maxChunk is the length of the longest chunk.
	maxChunk = 16 << 20
	// maxStreams is how many streams there may be.
	maxStreams = 1 << 10
)

var errNoRecording = errors.New("it is not a baton recording; make one with baton run -record FILE")

// Read finds the chunks of a file of the given size.
func Read(file io.ReaderAt, size int64) (*Recording, error) {
	magic, _ := io.ReadAll(io.NewSectionReader(file, 0, min(size, int64(len(event.Magic))))) // what cannot be read is no recording
	if string(magic) != event.Magic {
		if bytes.HasPrefix(magic, []byte(strings.TrimSuffix(event.Magic, "1\n"))) && len(magic) == len(event.Magic) {
			return nil, errors.New("it is a recording in another version of the format, or its line ends have been changed; try a newer baton")
		}
		return nil, errNoRecording
	}
	r := &Recording{Sites: map[uint32]Site{}, file: file, streams: map[uint16][]extent{}}
	var head [event.ChunkHead]byte
	for offset := int64(len(event.Magic)); offset < size && !r.CutShort; {
		if _, err := file.ReadAt(head[:], offset); err != nil && offset+event.ChunkHead <= size {
			return nil, err
		}
		stream, length := binary.LittleEndian.Uint16(head[2:]), int64(binary.LittleEndian.Uint32(head[4:]))
		offset += event.ChunkHead
		if r.CutShort = offset > size || head[0] == 0; r.CutShort {
			break
		}
		if length > maxChunk || stream >= maxStreams {
			return nil, fmt.Errorf("it is damaged after its first %d bytes, which would open: a chunk has %d bytes in stream %d, and the limits are %d and %d",
				offset-event.ChunkHead, length, stream, maxChunk, maxStreams-1)
		}
		r.CutShort = offset+length > size
		if err := r.addChunk(head[0], stream, extent{offset, min(length, size-offset)}); err != nil {
			return nil, err
		}
		offset += length
	}
	return r, nil
}

func (r *Recording) addChunk(kind byte, stream uint16, at extent) error {
	if kind == event.EventChunk {
		at.length -= at.length % event.Size
		r.streams[stream] = append(r.streams[stream], at)
		r.Len += int(at.length / event.Size)
		return nil
	}
	if r.CutShort || kind != event.SiteChunk && kind != event.NoteChunk {
		return nil
	}
	body := make([]byte, at.length)
	if _, err := r.file.ReadAt(body, at.offset); err != nil && at.length > 0 {
		return err
	}
	if kind == event.NoteChunk {
		r.CutShort = json.Unmarshal(body, &r.Note) != nil
	} else if len(body) >= 8 {
		function, file, _ := strings.Cut(string(body[8:]), "\n")
		r.Sites[binary.LittleEndian.Uint32(body)] = Site{function, file, int(binary.LittleEndian.Uint32(body[4:]))}
	}
	return nil
}

// AppendNote adds a note to the recording in a file.
func AppendNote(name string, note Note) error {
	body, err := json.Marshal(note)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(append(binary.LittleEndian.AppendUint32([]byte{event.NoteChunk, 0, 0, 0}, uint32(len(body))), body...))
	return errors.Join(err, file.Close())
}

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
