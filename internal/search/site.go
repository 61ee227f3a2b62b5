//go:build batonruntime && batonsearch

package search

import (
	"internal/goarch"
	"internal/stringslite"
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/strategy"
)

// An operation belongs to the first frame above the packages that implement it. If
// that is plumbing, such as fmt or testing, it is no step: such code keeps caches, and
// runs more or less often with -v, and neither may change a schedule.

// A site is what is known of a return address.
type site struct {
	pc        uintptr
	verdicts  [families]verdict
	innermost string // the function
	// Of the innermost frame at pc that is not passed over:
	name, file     string
	lineNumber     int
	function, line uint32 // hashes: of name, and of that and the line within it
	spins          bool   // a loop here has outlasted its trial
	next           *site
}

var nowhere = &site{}

type verdict uint8

const (
	passOver verdict = iota
	plumbing
	program
)

// The families of operations.
const (
	atomics = iota
	locks
	others
	families
)

const library = "github.com/baton/baton"

var plumbingPackages = [...]string{
	"archive", "bufio", "bytes", "compress", "crypto", "debug", "encoding", "errors", "flag", "fmt", "go", "hash",
	"html", "image", "internal", "log", "maps", "math", "mime", "os", "path", "regexp", "runtime", "slices", "strconv",
	"strings", "syscall", "testing", "text", "unicode", "unique", "vendor", "weak", "net/netip", "net/textproto", "net/url",
}

// within reports whether the function called name is in pkg or, if deep, below it.
func within(name, pkg string, deep bool) bool {
	rest, ok := stringslite.CutPrefix(name, pkg)
	if !ok || rest == "" {
		return false
	}
	if rest[0] == '.' { // and not a module such as go.uber.org/zap
		rest, _, _ = stringslite.Cut(rest, "[")
		return stringslite.IndexByte(rest, '/') < 0
	}
	return deep && rest[0] == '/'
}

func judge(name, file string) [families]verdict {
	switch {
	case stringslite.HasSuffix(file, "_test.go"), within(name, "os/exec", false):
	case within(name, "runtime", false), within(name, "sync/atomic", false), within(name, "internal/runtime/maps", false), within(name, "context", false):
		return [families]verdict{}
	case within(name, "sync", false), within(name, "internal/sync", false), within(name, library, false):
		return [families]verdict{plumbing, passOver, passOver}
	case within(name, "time", false), within(name, "reflect", false), within(name, "maps", false), within(name, "slices", false),
		within(name, "math/rand", true), within(name, library+"/internal/core", true):
		return [families]verdict{plumbing, plumbing, passOver}
	default:
		for _, pkg := range plumbingPackages {
			if within(name, pkg, true) {
				return [families]verdict{plumbing, plumbing, plumbing}
			}
		}
	}
	return [families]verdict{program, program, program}
}

var sites [1 << 12]*site

func siteAt(pc uintptr) *site {
	chain := &sites[strategy.Mix(uint64(pc), 0)%uint64(len(sites))]
	for s := *chain; s != nil; s = s.next {
		if s.pc == pc {
			return s
		}
	}
	s := describe(pc)
	s.next, *chain = *chain, s
	return s
}

func describe(pc uintptr) *site {
	s := &site{pc: pc}
	f := findfunc(pc)
	if !f.valid() {
		return s
	}
	for u, frame := newInlineUnwinder(f, pc-1); frame.valid() && s.verdicts[others] == passOver; frame = u.next(frame) {
		if s.name = u.srcFunc(frame).name(); s.innermost == "" {
			s.innermost = s.name
		}
		s.file, s.lineNumber = u.fileLine(frame)
		s.function = hashString(s.name)
		s.line = s.function + uint32(s.lineNumber) - uint32(u.srcFunc(frame).startLine)
		for family, v := range judge(s.name, s.file) {
			if s.verdicts[family] == passOver {
				s.verdicts[family] = v
			}
		}
	}
	return s
}

func hashString(s string) uint32 {
	var h uint64
	for i := range len(s) {
		h = h*31 + uint64(s[i])
	}
	return uint32(strategy.Mix(h, 0))
}

// locate returns the site of the caller's op, or nil if that is plumbing, and how far
// below the top of the stack its frame is.
func locate(op event.Op) (at *site, depth uintptr) {
	family := others
	if op.Atomic() {
		family = atomics
	} else if op.OnSync() {
		family = locks
	}
	host.Pin()
	defer host.Unpin()
	// A frame pointer points to the one before it, and the return address is above that.
	// Finding a site may move the stack, so only offsets are kept.
	for depth = getg().stack.hi - getfp(); ; {
		frame := *(*[2]uintptr)(stackAt(depth))
		above := getg().stack.hi - frame[0]
		if frame[0] == 0 || frame[0] < getg().stack.lo || above >= depth { // a G that wg.Go made, or a callback
			return running.born, depth
		}
		switch at = siteAt(frame[1]); {
		case at.verdicts[family] == program || at.verdicts[family] == plumbing && op == event.IO:
			return at, depth - 2*goarch.PtrSize
		case at.verdicts[family] == plumbing:
			return nil, 0
		}
		depth = above
	}
}

//go:nosplit
func stackAt(depth uintptr) unsafe.Pointer { return unsafe.Add(nil, getg().stack.hi-depth) }

// innermost returns the name of the function that pc returns to.
func innermost(pc uintptr) string {
	host.Pin()
	name := siteAt(pc).innermost
	host.Unpin()
	return name
}
