package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"
)

// heededSignals leaves out what nohup ignores, which so stays ignored, in children too.
func heededSignals() []os.Signal {
	return slices.DeleteFunc(slices.Clone(endingSignals), signal.Ignored)
}

// untilSignal returns a context that ends when baton is asked to.
func untilSignal() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), heededSignals()...)
}

// supervise runs cmd on baton's standard files, unless it has its own output, and passes it the signals that
// ask a process to end. It fails if one came, even if cmd did not.
func supervise(cmd *exec.Cmd) error {
	if cmd.Stdin, cmd.Stderr = os.Stdin, os.Stderr; cmd.Stdout == nil {
		cmd.Stdout = os.Stdout
	}
	signals := make(chan os.Signal, len(endingSignals))
	signal.Notify(signals, heededSignals()...)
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
