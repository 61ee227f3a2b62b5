//go:build batonruntime

package hooks

import (
	"internal/stringslite"
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
)

// startObserving obeys BATON_RECORD, which it keeps from subprocesses, and BATON_SCHEDTRACE.
func startObserving() {
	if text := gogetenv("BATON_SCHEDTRACE"); text != "" {
		if schedTrace.interval = sched.ParseInterval(text); schedTrace.interval == 0 {
			print(sched.BadInterval)
			exit(2)
		}
	}
	for i, setting := range envs {
		if name, ok := stringslite.CutPrefix(setting, "BATON_RECORD="); ok && name != "" {
			envs[i], envs = envs[len(envs)-1], envs[:len(envs)-1]
			if !BatonStartRecording(name) {
				print("baton: cannot write the recording ", name, "\n")
				exit(2)
			}
			return
		}
	}
}

var recordingFile host.File

// BatonStartRecording reports whether it has begun a recording in the named file.
func BatonStartRecording(name string) bool {
	if !canCreateFile || !Booted() || recorder.On() {
		return false
	}
	if recordingFile = create(unsafe.StringData(name+"\x00"), 0o666); recordingFile < 0 {
		return false
	}
	keepFromSubprocesses(recordingFile)
	recorder.Start(recordingFile)
	sched.Current().RecordRunning()
	return true
}

// BatonStopRecording reports whether all of the recording has been written.
func BatonStopRecording() bool {
	ok := recorder.Stop()
	return closefd(recordingFile) == 0 && ok
}

// BatonRecordLock records an operation on a lock that did not wait, or has stopped waiting.
func BatonRecordLock(op uint8, lock uintptr) {
	if recorder.On() {
		sched.Current().Record(&event.Event{Kind: event.Locked, Detail: op, Object: recorder.ObjectAt(lock)})
	}
}

// BatonStats returns the counts of the program's scheduler, for the library.
func BatonStats() (stats sched.Stats) {
	if Booted() {
		stats = scheduler.Stats()
	}
	return stats
}

var schedTrace struct{ interval, next, nextFlush int64 }

const flushPeriod = 50 * host.Millisecond

// observe is called by the monitor.
func observe(now int64) {
	t := &schedTrace
	if t.interval > 0 && now >= t.next {
		t.next = now + t.interval
		printlock()
		scheduler.PrintQueues(now - runtimeInitTime)
		printunlock()
	}
	if now >= t.nextFlush {
		t.nextFlush = now + flushPeriod
		recorder.Flush()
	}
}

// BatonAddress returns p as an integer, for packages that do not import unsafe.
func BatonAddress[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }
