package baton

import (
	"errors"
	"sync"
)

var recording struct {
	sync.Mutex
	stop func() error // nil between recordings
}

// StartRecording begins to write what the scheduler and the channels do to the named file,
// for baton view to show. There can be one recording at a time. Under the race detector it
// needs a program that the baton command has built.
func StartRecording(file string) (err error) {
	recording.Lock()
	defer recording.Unlock()
	if recording.stop != nil {
		return errors.New("baton: a recording is under way")
	}
	recording.stop, err = startRecording(file)
	return err
}

// StopRecording ends the recording, and reports whether all of it has been written.
func StopRecording() error {
	recording.Lock()
	defer recording.Unlock()
	stop := recording.stop
	if recording.stop = nil; stop == nil {
		return errors.New("baton: no recording is under way")
	}
	return stop()
}

var errCutShort = errors.New("baton: the recording is cut short, as a write to its file failed")
