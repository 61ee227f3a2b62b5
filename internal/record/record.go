// Package record reads recordings and adds notes to them. docs/recording.md gives the format.
package record

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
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

// TheTest is the name, in a Note, of the G that runs a test's function.
const TheTest = "the test"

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
