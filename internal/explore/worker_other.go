//go:build !linux

package explore

import (
	"context"
	"errors"
	"os/exec"
)

func runApart(context.Context, *exec.Cmd) error { return errors.ErrUnsupported }

func runAttached(context.Context, *exec.Cmd) error { return errors.ErrUnsupported }
