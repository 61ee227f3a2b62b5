package recorder

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
)

// A siteCache remembers whose code some return addresses are in. Those that are not the
// runtime's have been described in the file.
type siteCache [1 << 11]struct {
	pc     uintptr
	author author
}

type author uint8

const (
	machinery author = iota // the runtime, package sync and the like, and baton
	std
	user
)

const deepest = 24 // frames that are searched

// locate returns the innermost site in the user's code or, failing that, in std.
//
//go:norace
func (s *stream) locate() (site uint32) {
	if s.sites == nil {
		s.sites = new(siteCache)
	}
	var room [deepest]uintptr
	for _, pc := range room[:host.Frames(&room[0], deepest)] {
		known := &s.sites[uint64(pc)*0x9e3779b97f4a7c15>>53]
		if known.pc != pc {
			known.pc, known.author = pc, describe(pc)
		}
		if known.author == user {
			return uint32(pc)
		}
		if known.author == std && site == 0 {
			site = uint32(pc)
		}
	}
	return site
}

func hasPrefix(s, prefix string) bool { return len(s) >= len(prefix) && s[:len(prefix)] == prefix }

const library = "github.com/baton/baton"

var machineryPrefixes = [...]string{"runtime.", "sync.", "internal/", "time.", "reflect.", "iter.", library + ".", library + "/internal/core/"}

func authorOf(function, file string) author {
	for _, prefix := range machineryPrefixes {
		if hasPrefix(function, prefix) {
			return machinery
		}
	}
	if host.InStd(file) {
		return std
	}
	return user
}

// describe finds the best of the calls that are inlined at pc, and writes its chunk.
func describe(pc uintptr) (best author) {
	var chosen host.Frame
	for _, f := range host.FramesAt(pc) {
		if a := authorOf(f.Function, f.File); a > best {
			best, chosen = a, f
		}
	}
	if best == machinery {
		return best
	}
	type fixed struct {
		head       head
		site, line uint32
	}
	text := chosen.Function + "\n" + chosen.File
	size := int(unsafe.Sizeof(fixed{}))
	words := make([]uint64, (size+len(text)+7)/8)
	*(*fixed)(unsafe.Pointer(&words[0])) = fixed{head{kind: event.SiteChunk, length: uint32(size + len(text) - event.ChunkHead)}, uint32(pc), uint32(chosen.Line)}
	host.CopySlice(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size+len(text))[size:], unsafe.Slice(unsafe.StringData(text), len(text)))
	write(unsafe.Pointer(&words[0]), size+len(text))
	return best
}
