//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

var endingSignals = []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM}

// forward sends sig to child, and reports that baton took it on child's behalf.
func forward(child *os.Process, sig os.Signal) bool {
	_ = child.Signal(sig) // fails only if child has just exited
	return true
}

// become replaces baton with the program, which so gets baton's process id,
// files, signals and environment, and gives its status to baton's parent.
func become(argv []string) error {
	path, err := exec.LookPath(argv[0])
	if err != nil {
		return err
	}
	return fmt.Errorf("starting %s: %w", path, syscall.Exec(path, argv, os.Environ()))
}

func makePipe(path string) error { return syscall.Mkfifo(path, 0o600) }
