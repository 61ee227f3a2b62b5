package stress

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// usualPatience is how long a worker may go without a result that is due within a second.
const usualPatience = time.Minute

var errHung = errors.New("the worker hung")

// A job is one run of a worker.
type job[Input, Result any] struct {
	name     string
	input    Input
	procs    int           // GOMAXPROCS; the default if zero
	patience time.Duration // usualPatience if zero
	// meddle, if set, runs beside the worker until ctx ends.
	meddle func(ctx context.Context, worker *os.Process)
}

// run returns the worker's results, and its peak resident bytes. A watchdog, which is out of
// reach of the worker's scheduler, has one that hangs dump its goroutines into the error.
func (j job[Input, Result]) run(s subject) (results []Result, peak int64, err error) {
	input, err := json.Marshal(j.input)
	if err != nil {
		return nil, 0, err
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	patience := cmp.Or(j.patience, usualPatience)
	watchdog := time.AfterFunc(patience, func() { cancel(errHung) })
	defer watchdog.Stop()

	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, workerBuiltBy(s.builder), s.api, j.name)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	// A dump then has the host's Ps and Ms, and does not first stop what runs: that makes a healthy
	// collection look as if it had no workers.
	cmd.Env = append(os.Environ(), "GOMAXPROCS="+strconv.Itoa(j.procs), "GODEBUG=scheddetail=1,dontfreezetheworld=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	var threads string
	cmd.Cancel = func() error {
		threads = threadStates(cmd.Process.Pid)
		return cmd.Process.Signal(syscall.SIGQUIT)
	}
	cmd.WaitDelay = time.Minute
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, 0, err
	}
	if j.meddle != nil {
		go j.meddle(ctx, cmd.Process)
	}

	results, err = readAll[Result](stdout, func() { watchdog.Reset(patience) })
	if err = errors.Join(err, cmd.Wait()); err != nil {
		return results, 0, fmt.Errorf("%w\n%s%s", errors.Join(context.Cause(ctx), err), threads, &stderr)
	}
	return results, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10, nil
}

// threadStates says, as no dump can, whether the kernel has a process's threads stopped, asleep
// or waiting for a core. It leaves out a thread that has just ended.
func threadStates(pid int) string {
	var states strings.Builder
	names, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/stat", pid))
	for _, name := range names {
		stat, _ := os.ReadFile(name)
		states.Write(stat)
	}
	return states.String()
}

func readAll[Result any](r io.Reader, progress func()) (results []Result, err error) {
	for decoder := json.NewDecoder(r); ; progress() {
		var result Result
		if err := decoder.Decode(&result); errors.Is(err, io.EOF) {
			return results, nil
		} else if err != nil {
			return results, err
		}
		results = append(results, result)
	}
}

const mib = 1 << 20
