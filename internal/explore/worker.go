package explore

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// A launcher starts workers.
type launcher interface {
	// work has a new worker carry out p, with extra arguments before its usual ones. If ctx
	// ends first, the report is not complete.
	work(ctx context.Context, p plan, files attachment, extra ...string) (*report, error)
}

// An executable is a program or a package's tests, built in deterministic mode.
type executable struct {
	argv []string
	env  []string
}

// An attachment says where a worker's standard files lead.
type attachment uint8

const (
	captured attachment = iota // its output goes to report.output
	discarded
	attached // they are baton's own
)

// Of a worker's output, so much is kept at each end.
const keptOutput = 4 << 20

func (b executable) work(ctx context.Context, p plan, files attachment, extra ...string) (*report, error) {
	dir, err := os.MkdirTemp("", "baton-worker-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	planFile, reportFile := filepath.Join(dir, "plan"), filepath.Join(dir, "report")
	if err := os.WriteFile(planFile, []byte(p.text(reportFile)), 0o600); err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, b.argv[0], slices.Concat(extra, b.argv[1:])...)
	// The race detector would wait a second at each exit.
	cmd.Env = append(slices.Clip(b.env), "BATON_PLAN="+planFile, "GORACE="+os.Getenv("GORACE")+" atexit_sleep_ms=0")
	if p.record != "" {
		cmd.Env = append(cmd.Env, "BATON_RECORD="+p.record)
	}
	cmd.WaitDelay = time.Second
	var output *os.File
	switch files {
	case captured: // in a file, as a full pipe would block the worker
		if output, err = os.Create(filepath.Join(dir, "output")); err != nil {
			return nil, err
		}
		defer output.Close()
		cmd.Stdout, cmd.Stderr = output, output
	case attached:
		cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	}
	runIt := runApart
	if files == attached {
		runIt = runAttached
	}
	exit := runIt(ctx, cmd)
	if cmd.ProcessState == nil && ctx.Err() == nil {
		return nil, exit
	}
	text, err := os.ReadFile(reportFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	rep, err := parseReport(string(text), p.token)
	if err != nil {
		return nil, err
	}
	if rep.exit = exit; output != nil {
		rep.output, err = readEnds(output)
	}
	return rep, err
}

func readEnds(f *os.File) (string, error) {
	size, err := f.Seek(0, io.SeekEnd)
	if err != nil {
		return "", err
	}
	head, err := io.ReadAll(io.NewSectionReader(f, 0, min(size, keptOutput)))
	if err != nil || size <= keptOutput {
		return string(head), err
	}
	tail, err := io.ReadAll(io.NewSectionReader(f, max(keptOutput, size-keptOutput), keptOutput))
	if size > 2*keptOutput {
		head = append(head, "\n[baton: output left out]\n"...)
	}
	return string(head) + string(tail), err
}
