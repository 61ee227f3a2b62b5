// Baton builds, runs and tests unmodified Go programs on baton's scheduler and
// channels. Run "baton help" for its usage.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/baton/baton/internal/toolchain"
)

// A usageError is a mistake on the command line. It ends baton with status 2.
type usageError string

func (e usageError) Error() string { return string(e) }

// An exitStatus ends baton after a failure that has been explained.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

func main() {
	err := dispatch(os.Args[1:])
	if err == nil {
		return
	}
	// A child that failed has said why. A wrapped failure is baton's to explain.
	if child, ok := err.(*exec.ExitError); ok { //nolint:errorlint // see above
		os.Exit(exitCode(child.ProcessState))
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		os.Exit(int(status))
	}
	fmt.Fprintln(os.Stderr, "baton:", err)
	if _, ok := errors.AsType[usageError](err); ok {
		os.Exit(2)
	}
	os.Exit(1)
}

func dispatch(args []string) error {
	dir, args, err := cutChdir(args)
	if err != nil {
		return err
	}
	if len(args) == 0 {
		return usageError("no command\n\n" + strings.TrimSpace(overview(fmt.Sprint)))
	}
	name, args := args[0], args[1:]
	switch name {
	case handOverCommand:
		return handOver(args)
	case exploreCommand:
		return exploreTests(args)
	case "-h", "-help", "--help":
		name = "help"
	case "-version", "--version":
		name = "version"
	}
	c, err := findCommand(name)
	if err != nil {
		return fmt.Errorf("%w%s", err, seeHelp(""))
	}
	if asksForHelp(name, args) {
		return c.printHelp()
	}
	err = c.start(dir, args)
	if _, ok := errors.AsType[usageError](err); ok {
		return fmt.Errorf("%w%s", err, seeHelp(name))
	}
	return err
}

func printVersion([]string) error {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	_, err := fmt.Printf("baton %s %s/%s, for %s\n", version, runtime.GOOS, runtime.GOARCH, strings.Join(toolchain.Releases, " and "))
	return err
}

func build(cache toolchain.Cache, args []string) error {
	if name := firstFlag("build", args, isSearchFlag); name != "" {
		return usageError(fmt.Sprintf("-%s is for baton run and baton test", name))
	}
	if hasFlag("build", args, "record") {
		return usageError("-record is for baton run and baton test; a program that has been built records to the file in BATON_RECORD")
	}
	return runGo(cache, "build", args)
}

// cutMode takes -mode out of args.
func cutMode(args []string, usual toolchain.Mode) (toolchain.Mode, []string, error) {
	name, args, err := cutFlag("test", args, "mode")
	mode, known := map[string]toolchain.Mode{"": usual, "parallel": toolchain.Parallel, "deterministic": toolchain.Deterministic}[name]
	if err == nil && !known {
		err = usageError(fmt.Sprintf("unknown mode %q: want deterministic or parallel", name))
	}
	return mode, args, err
}

func test(cache toolchain.Cache, args []string) error {
	mode, args, err := cutMode(args, toolchain.Deterministic)
	if err == nil {
		args, err = enterDir(args) // which may follow -mode
	}
	if err != nil {
		return err
	}
	if err := checkPackagesComeFirst(args); err != nil {
		return err
	}
	if mode == toolchain.Parallel {
		if name := firstFlag("test", args, isSearchFlag); name != "" {
			return usageError(fmt.Sprintf("-%s is for a search, so it cannot go with -mode parallel; if it is the test's own flag, put it after -args", name))
		}
		if hasFlag("test", args, "record") {
			return usageError("-record keeps a failing schedule, so it cannot go with -mode parallel; build the test with -c, and set BATON_RECORD")
		}
		return runGo(cache, "test", args)
	}
	options, args, _, err := cutSearchFlags("test", args)
	if err != nil {
		return err
	}
	describeCommand(options, "test", args)
	return searchTests(cache, options, args)
}

func env(cache toolchain.Cache, args []string) error {
	mode, args, err := cutMode(args, toolchain.Parallel)
	if err != nil {
		return err
	}
	name := strings.Join(args, " ")
	if name == "BATON_CACHE" {
		_, err := fmt.Println(cache.Dir)
		return err
	}
	if name != "" && name != "GOROOT" {
		return usageError(fmt.Sprintf("env takes BATON_CACHE or GOROOT, not %q", name))
	}
	tool, err := openGoTool(cache, mode)
	if err != nil {
		return err
	}
	defer tool.shadow.Close()
	if name == "GOROOT" {
		_, err = fmt.Println(tool.shadow.Root)
	} else {
		_, err = fmt.Printf("BATON_CACHE=%s\nGOROOT=%s\n", cache.Dir, tool.shadow.Root)
	}
	return err
}

func clean(cache toolchain.Cache, _ []string) error {
	inUse, err := cache.Clean()
	for _, dir := range inUse {
		fmt.Fprintf(os.Stderr, "baton: kept %s: a running command is using it\n", dir)
	}
	return err
}
