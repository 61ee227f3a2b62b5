// Package recorder writes events to a file. There is one recording at a time, for the
// whole process, as channels belong to no Scheduler.
package recorder

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
)

// A stream holds one P's events, in order of time, until they are written as a chunk.
// Its lock comes after all others but the file's.
type stream struct {
	lock  host.Lock
	n     int
	chunk *chunk
	sites *siteCache
	_     host.Pad
}

type chunk struct {
	head   head
	events [1600]event.Event
}

type head struct {
	kind, _ uint8
	stream  uint16
	length  uint32
}

var (
	// Attention is not zero while channels are to leave their fastest paths. Its low half
	// is package sched's. Every operation reads it, so it has a cache line to itself.
	Attention struct {
		_    host.Pad
		Word host.Int64
		_    host.Pad
	}

	streams [64]stream // Ps beyond these share

	file struct {
		lock   host.Lock
		handle host.File
		open   bool
		failed bool
	}
)

const recording = 1 << 32

// On reports whether events are being recorded.
//
//go:norace
func On() bool { return Attention.Word.Load() >= recording }

// Start begins a recording in f, which is empty. Calls of Start and Stop alternate.
func Start(f host.File) {
	// An Emit that saw the last recording On may come at any time. It must not write before
	// the magic, nor leave a site cached that it described to no file.
	file.lock.Lock()
	file.handle, file.open = f, true
	file.failed = !host.Write(f, unsafe.Pointer(unsafe.StringData(event.Magic)), len(event.Magic))
	file.lock.Unlock()
	for i := range streams {
		s := &streams[i]
		s.lock.Lock()
		s.n, s.sites = 0, nil
		s.lock.Unlock()
	}
	Attention.Word.Add(recording)
}

// Stop ends the recording, and reports whether all of it has been written.
func Stop() (ok bool) {
	Attention.Word.Add(-recording)
	for i := range streams {
		s := &streams[i]
		s.lock.Lock()
		s.flush()
		s.chunk, s.sites = nil, nil
		s.lock.Unlock()
	}
	file.lock.Lock()
	file.open, ok = false, !file.failed
	file.lock.Unlock()
	return ok
}

// Flush writes what it can without waiting long. It allocates nothing and stores no
// pointer, so a monitor or a crashing thread may call it.
func Flush() {
	for i := 0; i < len(streams) && On(); i++ {
		if s := &streams[i]; s.n > 0 && s.lock.TryLock() { // n is a hint, which flush reads again
			s.flush()
			s.lock.Unlock()
		}
	}
}

// Emit records e, with the time. If located, it also gives it the caller's site.
//
//go:norace
func Emit(e *event.Event, located bool) {
	index := e.P % uint16(len(streams))
	if host.Deterministic { // where many events have one time
		index = 0
	}
	s := &streams[index]
	s.lock.Lock()
	if s.chunk == nil {
		s.chunk = &chunk{head: head{kind: event.EventChunk, stream: index}}
	}
	if located {
		e.Site = s.locate()
	}
	e.Time = host.Now()
	s.chunk.events[s.n] = *e
	if s.n++; s.n == len(s.chunk.events) {
		s.flush()
	}
	s.lock.Unlock()
}

// ObjectAt returns the name of the channel or lock at an address.
func ObjectAt(address uintptr) uint32 { return uint32(address >> 2) }

//go:norace
func (s *stream) flush() {
	if s.n > 0 {
		s.chunk.head.length = uint32(s.n * event.Size)
		write(unsafe.Pointer(s.chunk), event.ChunkHead+s.n*event.Size)
		s.n = 0
	}
}

//go:norace
func write(p unsafe.Pointer, n int) {
	file.lock.Lock()
	if file.open && !file.failed {
		file.failed = !host.Write(file.handle, p, n)
	}
	file.lock.Unlock()
}
