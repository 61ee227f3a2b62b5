package explore

import (
	"context"
	"errors"
	"os/exec"
	"syscall"
)

// runWorker runs cmd. A worker that is apart gets a process group, which ends with it:
// a run that is cut short cannot stop its subprocesses.
func runWorker(ctx context.Context, cmd *exec.Cmd, apart bool) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: apart, Pdeathsig: syscall.SIGKILL}
	cmd.Cancel = func() error {
		if errors.Is(context.Cause(ctx), errTimeout) {
			return cmd.Process.Signal(syscall.SIGQUIT) // for a traceback
		}
		return cmd.Process.Kill()
	}
	err := cmd.Run()
	if apart && cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails if the group is empty
	}
	return err
}
