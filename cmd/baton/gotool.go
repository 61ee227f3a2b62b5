package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton/baton/internal/toolchain"
)

// A goTool is the go command of the shadow of the user's toolchain.
type goTool struct {
	env    toolchain.GoEnv
	mode   toolchain.Mode
	tags   []string
	shadow *toolchain.Shadow
	stdout io.Writer // if not baton's own
}

// openGoTool prepares the toolchain that the current directory selects. The
// caller closes its shadow.
func openGoTool(cache toolchain.Cache, mode toolchain.Mode) (goTool, error) {
	env, err := toolchain.ReadGoEnv()
	if err != nil {
		return goTool{}, err
	}
	if err := checkSearchable(env); err != nil && mode == toolchain.Deterministic {
		return goTool{}, err
	}
	shadow, err := cache.Shadow(env, mode, func() {
		fmt.Fprintf(os.Stderr, "baton: preparing the runtime for %s; the first build takes longer\n", env.GOVERSION)
	})
	return goTool{env: env, mode: mode, tags: mode.Tags(), shadow: shadow}, err
}

// checkSearchable says why env's platform has no deterministic mode, if it has none.
func checkSearchable(env toolchain.GoEnv) error {
	system, processor := env.GOOS, env.GOARCH
	if env.GOHOSTOS != "linux" {
		system, processor = env.GOHOSTOS, env.GOHOSTARCH
	}
	if system == "linux" && (processor == "amd64" || processor == "arm64") {
		return nil
	}
	return fmt.Errorf("searching schedules needs linux/amd64 or linux/arm64, not %s/%s; baton test -mode parallel works here", system, processor)
}

// runGo runs "go command args" on the shadow.
func runGo(cache toolchain.Cache, command string, args []string) error {
	tool, err := openGoTool(cache, toolchain.Parallel)
	if err != nil {
		return err
	}
	defer tool.shadow.Close()
	return tool.run(command, args)
}

func (t goTool) run(command string, args []string) error {
	args, err := tagArgs(command, args, t.tags)
	if err == nil && t.mode == toolchain.Deterministic {
		args, err = withoutIntrinsics(command, args, t.env.GOFLAGS)
	}
	if err != nil {
		return err
	}
	tags, err := goflagsValue(t.env.GOFLAGS, "tags")
	if err != nil {
		return err
	}
	cmd := exec.Command(filepath.Join(t.shadow.Root, "bin", "go"), append([]string{command}, args...)...)
	cmd.Env = append(os.Environ(),
		"GOROOT="+t.shadow.Root,
		// The toolchain is chosen. A further switch would leave the shadow, and
		// build the program on the stock runtime without a word.
		"GOTOOLCHAIN=local",
		// Set here, the tag also reaches the builds that tests start.
		"GOFLAGS="+strings.TrimSpace(t.env.GOFLAGS+" "+tagsFlag(tags, t.tags)),
	)
	cmd.Stdout = t.stdout
	return supervise(cmd)
}

// runWithStandIn runs "go command args", which starts "baton own..." with each binary's command
// line, in place of that binary.
func (t goTool) runWithStandIn(command string, args []string, own ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	standIn, err := joinQuoted(append([]string{self}, own...)...)
	if err != nil {
		return err
	}
	return t.run(command, append([]string{"-exec", standIn}, args...))
}

// isShadowVariable reports whether setting is of a variable that run, or go, changes.
func isShadowVariable(setting string) bool {
	name, _, _ := strings.Cut(setting, "=")
	return slices.Contains([]string{"GOROOT", "GOTOOLCHAIN", "GOFLAGS", "PATH"}, name)
}
