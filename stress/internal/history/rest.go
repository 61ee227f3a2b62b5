package history

import (
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
)

// living counts the Gs of all runs that have been spawned and have not ended.
var living atomic.Int64

// waiting matches a goroutine, in a dump, that only another can wake. The library's Gs and
// idle Ms show as "coroutine" or "semacquire".
var waiting = regexp.MustCompile(`^goroutine \d+ [^[]*\[(chan |select|sync\.|coroutine|semacquire)`)

// awaitRest returns once no goroutine but the caller can run. That is read from a dump, which
// stops the world, so a slow machine can only delay the answer.
//
// A G in one of the library's queues looks like one that is blocked. But then a P is in use,
// and the library's sysmon shows as running or asleep. The collector must be off, as it has
// goroutines wait for its own, which a dump leaves out.
func awaitRest() {
	buffer := make([]byte, 1<<20)
	for {
		time.Sleep(2 * time.Millisecond)
		expected := living.Load()
		if n := runtime.Stack(buffer, true); n == len(buffer) {
			buffer = make([]byte, 2*n)
		} else if atRest(string(buffer[:n]), expected) {
			return
		}
	}
}

// atRest reports whether all goroutines but the first wait, and expected of them in an Op.
func atRest(dump string, expected int64) bool {
	for _, goroutine := range strings.Split(dump, "\n\n")[1:] {
		if !waiting.MatchString(goroutine) {
			return false
		}
		if strings.Contains(goroutine, ".(*objects).perform(") {
			expected--
		}
	}
	return expected == 0
}
