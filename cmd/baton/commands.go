package main

import (
	"flag"
	"fmt"
	"strings"

	"github.com/baton/baton/internal/explore"
	"github.com/baton/baton/internal/toolchain"
)

// A command is one of those that users call, with its help.
type command struct {
	name, arguments string
	summary         string
	about           string
	flags           *flag.FlagSet // for the help; nil if it has none of its own

	// One of these is set.
	act      func(args []string) error
	useCache func(cache toolchain.Cache, args []string) error
}

func commands() []command {
	return []command{{
		name: "run", arguments: "[flags] package [arguments]", useCache: run, flags: runFlags(),
		summary: "compile and run a program, as go run does",
		about: `Run compiles a program for baton's scheduler and channels, and runs it. It takes
go run's flags too: see "go help build".

With any flag below but -record, one goroutine runs at a time and the seed decides which.
-seed, -stall and -replay run one schedule. The others start a search for bugs: unless
told otherwise, of 1000 schedules or as many as fit in 5s.`,
	}, {
		name: "build", arguments: "[flags] [packages]", useCache: build,
		summary: "compile, as go build does",
		about: `Build compiles programs for baton's scheduler and channels. They need no baton to run.
It takes go build's flags: see "go help build".`,
	}, {
		name: "test", arguments: "[flags] [packages] [-args the tests' flags]", useCache: test, flags: testFlags(),
		summary: "search the schedules of tests for bugs",
		about: `Test runs each test on many schedules: unless told otherwise, 1000 or as many as fit in 5s.
It explains each failure, deadlock, livelock and leak, and prints a command that replays it.
It takes go test's flags too: see "go help testflag".`,
	}, {
		name: "view", arguments: "[flags] file", act: viewRecording, flags: new(viewOptions).flags(),
		summary: "show a recording",
		about: `View shows a recording that -record or BATON_RECORD has made. With no flag, it serves a
page on loopback until interrupted, and opens that in a browser.`,
	}, {
		name: "plan", arguments: "token step", act: printPlan,
		summary: "print a plan that stops a replay in a debugger",
		about: `Plan prints a plan for the schedule of a replay token. A binary from "baton test -c"
follows the plan in the file that BATON_PLAN names, and traps just before the given step.
With step 0 it does not trap.`,
	}, {
		name: "doctor", useCache: doctor,
		summary: "check that baton can work here",
		about: `Doctor checks the toolchain that this directory selects, by preparing baton's runtime for it.
It says whether this platform can search schedules, and where and how large the cache is.
Its exit status is 1 if baton cannot work.`,
	}, {
		name: "env", arguments: "[flags] [BATON_CACHE | GOROOT]", useCache: env, flags: envFlags(),
		summary: "print where the cache and baton's GOROOT are",
		about:   `Env prints the cache's directory and the patched GOROOT in it, or the one that is named.`,
	}, {
		name: "clean", useCache: clean,
		summary: "empty the cache",
		about: `Clean empties baton's cache, but for what a running command is using. Compiled packages
are in go's own cache, which it leaves alone.`,
	}, {
		name: "version", act: printVersion,
		summary: "print baton's version",
		about:   `Version prints baton's version and platform, and the Go releases that it supports.`,
	}, {
		name: "help", arguments: "[command]", act: help,
		summary: "describe a command",
		about:   `Help lists the commands, or describes one.`,
	}}
}

func findCommand(name string) (command, error) {
	var names []string
	for _, c := range commands() {
		if c.name == name {
			return c, nil
		}
		names = append(names, c.name)
	}
	if strings.HasPrefix(name, "-") {
		return command{}, usageError(name + " must follow a command")
	}
	return command{}, usageError(fmt.Sprintf("unknown command %q; the commands are %s", name, strings.Join(names, ", ")))
}

// start carries out c in dir, unless that is empty.
func (c command) start(dir string, args []string) error {
	cache, noCache := toolchain.DefaultCache() // before any -C, as BATON_CACHE may be relative
	if err := chdir(dir); err != nil {
		return err
	}
	args, err := enterDir(args)
	switch {
	case err != nil:
		return err
	case c.arguments == "" && len(args) > 0:
		return usageError(c.name + " takes no arguments")
	case c.act != nil:
		return c.act(args)
	case noCache != nil:
		return noCache
	}
	return c.useCache(cache, args)
}

func runFlags() *flag.FlagSet {
	flags := new(flag.FlagSet)
	new(explore.Options).Flags().VisitAll(func(f *flag.Flag) {
		if !isSuiteFlag(f.Name) {
			flags.Var(f.Value, f.Name, f.Usage)
		}
	})
	flags.String("record", "", "record the run, or a search's finding, in `file` for baton view")
	return flags
}

func testFlags() *flag.FlagSet {
	flags := new(explore.Options).Flags()
	flags.String("record", "", "record the first finding in `file` for baton view")
	flags.String("mode", "", "schedule in this `way`: deterministic (default), or parallel to run each test once")
	return flags
}

func envFlags() *flag.FlagSet {
	flags := new(flag.FlagSet)
	flags.String("mode", "", "print the GOROOT for this `way` to schedule: parallel (default) or deterministic")
	return flags
}
