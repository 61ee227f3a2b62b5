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
	"slices"
	"strings"

	"github.com/baton/baton/internal/toolchain"
)

const usage = `Baton runs Go programs on its own scheduler and channels.

Usage:

	baton run [flags] package [arguments]   compile and run, as go run does
	baton build [flags] [packages]          compile, as go build does
	baton test [flags] [packages]           search the schedules of tests for bugs
	baton test -mode parallel [...]         run tests once, as go test does
	baton view FILE                         show a recording in a browser
	baton view -o PAGE | -perfetto OUT FILE write it as one web page, or for Perfetto
	baton view -text | -summary FILE        print its steps and a summary, or only that
	baton plan TOKEN STEP                   print a plan that stops a replay in a debugger
	baton env [-mode M] [NAME]              print BATON_CACHE and the mode's shadow GOROOT
	baton clean                             empty the cache
	baton version                           print baton's version
	baton help                              print this text

The flags are the go command's (see "go help build" and "go help testflag"), and those of
a search. With any of these, run is deterministic too; it searches given -schedules or -for.

%s
With -record FILE, run records the program, and test its first finding.

Environment:

	BATON_CACHE        the cache directory (default: baton, in the user's cache directory)
	BATON_STATS        a file to which a program writes its scheduler's counters on exit
	BATON_RECORD       a file to which a program writes a recording
	BATON_SCHEDTRACE   an interval, such as 1s, at which a program prints its queues' lengths
	BATON_NETPOLL      host, to use Go's network poller and not baton's
`

// A usageError is a mistake on the command line. It ends baton with status 2.
type usageError string

func (e usageError) Error() string { return string(e) + "\nRun 'baton help' for usage." }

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
		return usageError("no command")
	}
	command, args := args[0], args[1:]
	switch command {
	case "help", "-h", "-help", "--help":
		return printUsage()
	case "version", "-version", "--version":
		return printVersion(args)
	case handOverCommand:
		return handOver(args)
	case exploreCommand:
		return exploreTests(args)
	case "view":
		return viewRecording(args)
	case "plan":
		return printPlan(args)
	}
	act := map[string]func(toolchain.Cache, []string) error{
		"run": run, "build": build, "test": test, "env": env, "clean": clean,
	}[command]
	if act == nil {
		return usageError(fmt.Sprintf("unknown command %q", command))
	}
	if len(args) == 1 && slices.Contains([]string{"-h", "-help", "--help"}, args[0]) {
		return printUsage()
	}
	cache, err := toolchain.DefaultCache() // before any -C, as BATON_CACHE may be relative
	if err != nil {
		return err
	}
	if err := chdir(dir); err != nil {
		return err
	}
	if args, err = enterDir(args); err != nil {
		return err
	}
	return act(cache, args)
}

func printUsage() error {
	_, err := fmt.Printf(usage, searchFlagsHelp())
	return err
}

func printVersion(args []string) error {
	if len(args) > 0 {
		return usageError("version takes no arguments")
	}
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	_, err := fmt.Printf("baton %s %s/%s, for %s\n", version, runtime.GOOS, runtime.GOARCH, strings.Join(toolchain.Releases, " and "))
	return err
}

func build(cache toolchain.Cache, args []string) error {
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
	if mode == toolchain.Parallel {
		if file, _, _ := cutFlag("test", args, "record"); file != "" {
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

func clean(cache toolchain.Cache, args []string) error {
	if len(args) > 0 {
		return usageError("clean takes no arguments")
	}
	inUse, err := cache.Clean()
	for _, dir := range inUse {
		fmt.Fprintf(os.Stderr, "baton: kept %s: a running command is using it\n", dir)
	}
	return err
}
