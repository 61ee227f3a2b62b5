package main

import (
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
)

// supervise runs cmd on baton's standard files, unless it has its own output, and passes it the signals that
// ask a process to end. It fails if one came, even if cmd did not.
func supervise(cmd *exec.Cmd) error {
	if cmd.Stdin, cmd.Stderr = os.Stdin, os.Stderr; cmd.Stdout == nil {
		cmd.Stdout = os.Stdout
	}
	signals := make(chan os.Signal, len(endingSignals))
	for _, sig := range endingSignals {
		if !signal.Ignored(sig) { // what nohup ignores stays ignored, in the child too
			signal.Notify(signals, sig)
		}
	}
	defer signal.Stop(signals)
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan error)
	go func() { exited <- cmd.Wait() }()
	var interrupted error
	for {
		select {
		case sig := <-signals:
			if forward(cmd.Process, sig) {
				interrupted = fmt.Errorf("signal: %v", sig)
			}
		case err := <-exited:
			if err != nil {
				return err
			}
			return interrupted
		}
	}
}

// exitCode returns a child's status as a shell reports it.
func exitCode(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
