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
