package toolchain

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Releases lists the Go releases that the hook table fits.
var Releases = []string{"go1.26", "go1.27"}

// A GoEnv holds the settings of the toolchain that the user's go command
// selects, from the environment, go env -w, go.work and go.mod.
type GoEnv struct {
	GOROOT, GOVERSION    string
	GOFLAGS, GOCACHE     string
	GOOS, GOARCH         string
	GOHOSTOS, GOHOSTARCH string
}

// ReadGoEnv asks the go command on PATH for its settings in the current directory.
func ReadGoEnv() (GoEnv, error) {
	cmd := exec.Command("go", "env", "-json",
		"GOROOT", "GOVERSION", "GOFLAGS", "GOCACHE", "GOOS", "GOARCH", "GOHOSTOS", "GOHOSTARCH")
	cmd.Stderr = os.Stderr // where go says that it is downloading a toolchain, or why it failed
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return GoEnv{}, fmt.Errorf("no go command on PATH; install %s from https://go.dev/dl", strings.Join(Releases, " or "))
	} else if err != nil {
		return GoEnv{}, fmt.Errorf("go env: %w", err)
	}
	var env GoEnv
	if err := json.Unmarshal(out, &env); err != nil {
		return GoEnv{}, fmt.Errorf("reading the output of go env: %w", err)
	}
	// Under baton test, go is a shadow's. Hooks must not be applied twice.
	if origin, err := os.ReadFile(filepath.Join(env.GOROOT, originFile)); err == nil {
		env.GOROOT = string(origin)
	}
	return env, nil
}

func (env GoEnv) supported() bool {
	release, _, _ := strings.Cut(env.GOVERSION, " ") // experiments may follow
	return slices.Contains(Releases, version.Lang(release))
}

// unsupported returns the error for a toolchain that baton cannot hook.
func (env GoEnv) unsupported(why string) error {
	return fmt.Errorf("%s (in %s) %s\nbaton supports %s: install one, or select it with GOTOOLCHAIN",
		env.GOVERSION, env.GOROOT, why, strings.Join(Releases, " and "))
}
