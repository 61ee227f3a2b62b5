package explore

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"

	"golang.org/x/sys/unix"
)

// runApart runs cmd in a process group, which ends with it: a run that is cut short
// cannot stop its subprocesses.
func runApart(ctx context.Context, cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error {
		if errors.Is(context.Cause(ctx), errTimeout) {
			return cmd.Process.Signal(syscall.SIGQUIT) // for a traceback
		}
		return cmd.Process.Kill()
	}
	err := cmd.Run()
	if cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails if the group is empty
	}
	return err
}

// runAttached runs cmd, and passes baton's signals on to it.
func runAttached(_ context.Context, cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	relayed := slices.DeleteFunc([]os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2}, signal.Ignored)
	signals := make(chan os.Signal, len(relayed))
	signal.Notify(signals, relayed...)
	defer close(signals)
	defer signal.Stop(signals)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() {
		for sig := range signals {
			// A key sends its signal to the whole of the terminal's foreground group, and so to cmd.
			if sig != syscall.SIGINT && sig != syscall.SIGQUIT || !inForeground() {
				_ = cmd.Process.Signal(sig) // fails only if cmd has just exited
			}
		}
	}()
	return cmd.Wait()
}

func inForeground() bool {
	terminal, err := os.Open("/dev/tty")
	if err != nil {
		return false
	}
	defer terminal.Close()
	group, err := unix.IoctlGetUint32(int(terminal.Fd()), unix.TIOCGPGRP)
	return err == nil && int(group) == syscall.Getpgrp()
}
