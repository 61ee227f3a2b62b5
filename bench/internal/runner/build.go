// Package runner builds the worker programs and takes measurements with them,
// each in a fresh process.
package runner

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/baton/baton/bench/internal/suite"
)

const (
	batonModule = "github.com/baton/baton"
	workersPath = batonModule + "/bench/workers/"
)

// program returns the name of the executable that runs side, and of the package
// under workers/ from which it is built.
func program(side suite.Side) (name, source string) {
	switch side {
	case suite.Stock, suite.Command:
		return string(side), "plain"
	case suite.Library, suite.Threads:
		return string(side), string(side)
	}
	return "peers", "peers"
}

// Available reports whether this toolchain can build side's worker.
func Available(ctx context.Context, side suite.Side) bool {
	if side != suite.Threads {
		return true
	}
	cgo, err := output(exec.CommandContext(ctx, "go", "env", "CGO_ENABLED"))
	return err == nil && cgo == "1"
}

// Build puts the workers for sides in dir. The current directory must be within
// the bench module.
func Build(ctx context.Context, dir string, sides []suite.Side) error {
	built := map[string]bool{}
	for _, side := range sides {
		name, source := program(side)
		if built[name] {
			continue
		}
		built[name] = true
		tool := "go"
		if side == suite.Command {
			tool = filepath.Join(dir, "baton")
			if err := buildBaton(ctx, tool); err != nil {
				return fmt.Errorf("building the baton command: %w", err)
			}
		}
		build := exec.CommandContext(ctx, tool, "build", "-o", filepath.Join(dir, name), workersPath+source)
		if _, err := output(build); err != nil {
			return fmt.Errorf("building the %s worker: %w", name, err)
		}
	}
	return nil
}

// buildBaton builds the command in its own module, with its own dependencies.
func buildBaton(ctx context.Context, path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	root, err := output(exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", batonModule))
	if err != nil {
		return err
	}
	_, err = output(exec.CommandContext(ctx, "go", "build", "-C", root, "-o", path, "./cmd/baton"))
	return err
}

// output runs a build tool, whose diagnostics go straight to the user.
func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}
