package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/baton/baton/internal/toolchain"
)

// A goTool is the go command of the shadow of the user's toolchain.
type goTool struct {
	env    toolchain.GoEnv
	shadow *toolchain.Shadow
}

// openGoTool prepares the toolchain that the current directory selects. The
// caller closes its shadow.
func openGoTool(cache toolchain.Cache) (goTool, error) {
	env, err := toolchain.ReadGoEnv()
	if err != nil {
		return goTool{}, err
	}
	shadow, err := cache.Shadow(env, func() {
		fmt.Fprintf(os.Stderr, "baton: preparing the runtime for %s; the first build takes longer\n", env.GOVERSION)
	})
	return goTool{env, shadow}, err
}

// runGo runs "go command args" on the shadow.
func runGo(cache toolchain.Cache, command string, args []string) error {
	args, err := enterDir(args)
	if err != nil {
		return err
	}
	tool, err := openGoTool(cache)
	if err != nil {
		return err
	}
	defer tool.shadow.Close()
	return tool.run(command, args)
}

func (t goTool) run(command string, args []string) error {
	args, err := tagArgs(command, args)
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
		"GOFLAGS="+strings.TrimSpace(t.env.GOFLAGS+" "+tagsFlag(tags)),
	)
	return supervise(cmd)
}
