package soak

import (
	"fmt"
	"os"
	"runtime"
)

// A Sample is the state of the process between two rounds.
type Sample struct {
	Rounds    int64
	Delivered int64 // messages that have been checked

	Heap       int64 // bytes, just after a collection
	Resident   int64 // bytes
	Goroutines int64
	Threads    int64
}

func measure(rounds int, delivered int64) Sample {
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)

	statm, err := os.ReadFile("/proc/self/statm")
	must(err)
	var mapped, resident int64
	_, err = fmt.Sscan(string(statm), &mapped, &resident)
	must(err)
	threads, err := os.ReadDir("/proc/self/task")
	must(err)

	return Sample{
		Rounds:     int64(rounds),
		Delivered:  delivered,
		Heap:       int64(memory.HeapAlloc),
		Resident:   resident * int64(os.Getpagesize()),
		Goroutines: int64(runtime.NumGoroutine()),
		Threads:    int64(len(threads)),
	}
}
