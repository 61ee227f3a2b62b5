package trial

import (
	"runtime"
	"runtime/debug"
	"time"
)

// Allocated returns the bytes in heap objects and stacks, garbage included.
func Allocated() float64 {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc + m.StackInuse)
}

// Live returns the bytes in reachable heap objects and stacks.
func Live() float64 {
	runtime.GC()
	return Allocated()
}

// HeldMiB returns the memory that the process keeps from the operating system
// after it has had time to shrink its pools, until its stacks stop shrinking,
// and has been asked to give back all it can.
func HeldMiB() float64 {
	var m runtime.MemStats
	for last := uint64(0); last == 0 || m.StackInuse < last; runtime.ReadMemStats(&m) {
		last = m.StackInuse
		time.Sleep(250 * time.Millisecond)
		runtime.GC()
	}
	debug.FreeOSMemory()
	runtime.ReadMemStats(&m)
	return float64(m.Sys-m.HeapReleased) / (1 << 20)
}
