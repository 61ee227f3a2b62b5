package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton/baton/internal/toolchain"
)

// handOverCommand is the subcommand that go run starts in place of the program.
const handOverCommand = "hand-over"

// run has go run build the program, but starts it itself: go run would turn
// every failure into status 1, keep signals from the program, and show it the
// shadow's environment.
func run(cache toolchain.Cache, args []string) error {
	if hasFlag("run", args, "mode") {
		return usageError("-mode is for baton test; a program runs in parallel unless it is given -seed or another flag of a search")
	}
	if name := firstFlag("run", args, isSuiteFlag); name != "" {
		return usageError(fmt.Sprintf("-%s is for baton test", name))
	}
	options, args, deterministic, err := cutSearchFlags("run", args)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return usageError("run needs a package or files, as in: baton run .")
	}
	mode := toolchain.Parallel
	if deterministic {
		mode = toolchain.Deterministic
	}
	tool, err := openGoTool(cache, mode)
	if err != nil {
		return err
	}
	if options.Record != "" && !deterministic {
		tool.tags = append(tool.tags, "batonrecord")
	}
	execFlag, goArgs, err := cutFlag("run", args, "exec")
	if err != nil {
		return err
	}
	launcher, err := findLauncher(tool.env, execFlag)
	if err != nil {
		return err
	}
	program, err := compile(tool, cache, goArgs)
	if err != nil {
		return err
	}
	if err := tool.shadow.Close(); err != nil || program == nil {
		return err
	}
	argv := slices.Concat(launcher, program)
	if deterministic {
		hold, err := cache.HoldProgram(program[0]) // which a search starts again and again
		if err != nil {
			return err
		}
		defer hold.Close()
		describeCommand(options, "run", args)
		return searchProgram(options, argv)
	}
	if options.Record != "" {
		if err := os.Setenv("BATON_RECORD", options.Record); err != nil {
			return err
		}
	}
	return become(argv)
}

// compile builds what "go run args" would, and returns the program's path and
// arguments. Under -n there are none.
func compile(tool goTool, cache toolchain.Cache, args []string) (argv []string, err error) {
	note, err := os.CreateTemp("", "baton-run-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(note.Name())
	if err := note.Close(); err != nil {
		return nil, err
	}
	if err := tool.runWithStandIn("run", args, handOverCommand, note.Name(), cache.Dir, tool.env.GOCACHE); err != nil {
		return nil, err
	}
	line, err := os.ReadFile(note.Name())
	if err != nil || len(line) == 0 {
		return nil, err
	}
	return strings.Split(string(line), "\x00"), nil
}

// handOver writes the program's command line to a note for compile. Go deletes
// a newly linked program when it exits, so one that is not in go's cache moves
// to baton's.
func handOver(args []string) (err error) {
	if len(args) < 4 {
		return usageError(handOverCommand + " is for baton's own use")
	}
	note, cache, goCache, argv := args[0], toolchain.Cache{Dir: args[1]}, args[2], args[3:]
	if rel, err := filepath.Rel(goCache, argv[0]); err != nil || !inGoCache(rel) {
		if argv[0], err = cache.KeepProgram(argv[0]); err != nil {
			return err
		}
	}
	return os.WriteFile(note, []byte(strings.Join(argv, "\x00")), 0o600)
}

// inGoCache reports whether rel, a path relative to GOCACHE, is an executable
// that go has cached. Being below GOCACHE is not enough: GOTMPDIR may be too.
func inGoCache(rel string) bool {
	return filepath.IsLocal(rel) && strings.HasSuffix(filepath.Dir(rel), "-d")
}

// findLauncher returns the words that go run would put before the program: those of
// -exec or, when cross-compiling, go_GOOS_GOARCH_exec if PATH has it.
func findLauncher(env toolchain.GoEnv, execFlag string) ([]string, error) {
	inGoflags, err := goflagsValue(env.GOFLAGS, "exec")
	if err != nil {
		return nil, err
	}
	words, err := splitQuoted(cmp.Or(execFlag, inGoflags))
	if err != nil {
		return nil, usageError("-exec: " + err.Error())
	}
	if len(words) > 0 || env.GOOS == env.GOHOSTOS && env.GOARCH == env.GOHOSTARCH {
		return words, nil
	}
	path, err := exec.LookPath(fmt.Sprintf("go_%s_%s_exec", env.GOOS, env.GOARCH))
	if errors.Is(err, exec.ErrNotFound) {
		return nil, nil
	}
	return []string{path}, err
}
