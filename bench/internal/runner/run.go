package runner

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/baton/baton/bench/internal/suite"
	"github.com/baton/baton/bench/internal/trial"
)

// Runner takes measurements with workers that [Build] has made.
type Runner struct {
	Dir     string        // where the workers are
	Timeout time.Duration // for one measurement
}

// Result holds a case's measurements.
type Result struct {
	Case
	// Samples has one entry a round for each side that never failed. Entries with
	// the same index were taken back to back.
	Samples map[suite.Side][]trial.Sample
	Errors  map[suite.Side]error
}

// Run measures every side of c once a round. The order rotates, so that no side
// always follows the same one. A side that fails is not run again.
func (r Runner) Run(ctx context.Context, c Case, rounds int) Result {
	result := Result{Case: c, Samples: map[suite.Side][]trial.Sample{}, Errors: map[suite.Side]error{}}
	for round := range rounds {
		for i := range c.Sides {
			side := c.Sides[(round+i)%len(c.Sides)]
			if result.Errors[side] != nil {
				continue
			}
			sample, err := r.undisturbed(ctx, c, side)
			if err != nil {
				result.Errors[side] = err
				delete(result.Samples, side)
				continue
			}
			result.Samples[side] = append(result.Samples[side], sample)
		}
	}
	return result
}

func (r Runner) undisturbed(ctx context.Context, c Case, side suite.Side) (trial.Sample, error) {
	const attempts = 20
	for range attempts {
		if sample, err := r.measure(ctx, c, side); err != nil || !sample.Disturbed {
			return sample, err
		}
	}
	return trial.Sample{}, fmt.Errorf("the measurement was disturbed %d times running", attempts)
}

func (r Runner) measure(ctx context.Context, c Case, side suite.Side) (trial.Sample, error) {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	name, _ := program(side)
	args := []string{"-row", c.Name, "-scale", fmt.Sprint(c.Scale)}
	if name != string(side) {
		args = append(args, "-side", string(side))
	}
	cmd := exec.CommandContext(ctx, filepath.Join(r.Dir, name), args...)
	cmd.Env = append(cmd.Environ(), fmt.Sprint("GOMAXPROCS=", c.Procs))
	// SIGQUIT makes a hung worker say where it is.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGQUIT) }
	cmd.WaitDelay = 2 * time.Second

	var sample trial.Sample
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		const shown = 4000 // a traceback of every task can run to megabytes
		err = fmt.Errorf("%w\n%s", errors.Join(ctx.Err(), err), bytes.TrimSpace(exit.Stderr[:min(len(exit.Stderr), shown)]))
	}
	if err != nil {
		return sample, fmt.Errorf("GOMAXPROCS=%d %s: %w", c.Procs, cmd, err)
	}
	err = json.Unmarshal(out, &sample)
	return sample, err
}
