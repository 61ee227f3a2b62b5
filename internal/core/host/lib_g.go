//go:build !batonruntime

package host

import (
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A goroutine is the runtime's record of one. The runtime reuses these records
// but never frees or moves them. Its first gWords words are searched for the
// fields that the library reads.
type goroutine [gWords]uintptr

const (
	gWords     = 56 // nearly all of the record
	threadWord = 6  // holds the thread that it runs on; Calibrate checks that
)

// Values of the runtime's goroutine status. Debuggers rely on them.
const (
	statusRunning = 2
	statusSyscall = 3
	statusWaiting = 4
	statusScan    = 0x1000 // added while the collector reads the stack
)

// Indices into a goroutine, found by Calibrate.
var (
	lockedWord int // holds the thread that it is locked to, or zero
	statusWord int // begins with its status
)

func (g *goroutine) locked() bool { return g[uint(lockedWord)%gWords] != 0 }

func (g *goroutine) status(word int) uint32 {
	return atomic.LoadUint32((*uint32)(unsafe.Pointer(&g[word]))) &^ statusScan
}

// Calibrate finds the goroutine fields that the library reads, by watching a
// goroutine change them. Nothing may be scheduled unless it returns true.
var Calibrate = sync.OnceValue(func() bool {
	if Plain {
		return false
	}
	probed := make(chan *goroutine)
	release := make(chan struct{})
	defer close(release)
	var locked, running []int
	go func() {
		locked, running = probeSelf()
		probed <- getg()
		<-release
	}()
	g := <-probed
	if len(locked) != 1 {
		return false
	}
	lockedWord = locked[0]
	for deadline := After(10_000 * Millisecond); Now() < deadline; runtime.Gosched() {
		for _, word := range running {
			// The goroutine's id follows its status, and may be 2 as well; it does not change.
			if g.status(word) == statusWaiting {
				statusWord = word
				return true
			}
		}
	}
	return false
})

// probeSelf returns the words of the calling goroutine that name its thread
// only while it is locked to it, and the words that read as statusRunning.
func probeSelf() (locked, running []int) {
	g := getg()
	runtime.LockOSThread()
	during := *g
	runtime.UnlockOSThread()
	for word, v := range during {
		if v == during[threadWord] && g[word] == 0 {
			locked = append(locked, word)
		}
		if g.status(word) == statusRunning {
			running = append(running, word)
		}
	}
	return locked, running
}
