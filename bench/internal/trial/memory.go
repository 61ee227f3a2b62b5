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
// after it has had a moment to shrink its pools and has been asked to give back
// all it can.
func HeldMiB() float64 {
	runtime.GC()
	time.Sleep(100 * time.Millisecond)
	debug.FreeOSMemory()
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.Sys-m.HeapReleased) / (1 << 20)
}
