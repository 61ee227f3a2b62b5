//go:build !linux

package explore

import (
	"context"
	"errors"
	"os/exec"
)

func runWorker(context.Context, *exec.Cmd, bool) error { return errors.ErrUnsupported }
