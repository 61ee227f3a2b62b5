//go:build batonruntime

package hooks

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
)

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

// BatonAddress returns p as an integer, for packages that do not import unsafe.
func BatonAddress[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }
