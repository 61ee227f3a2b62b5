package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/baton/baton/internal/explore"
)

func isSearchFlag(name string) bool { return new(explore.Options).Flags().Lookup(name) != nil }

// isSuiteFlag reports whether a flag of a search is for tests, and not for programs.
func isSuiteFlag(name string) bool { return name == "save" || name == "known" }

// needsParallel reports whether a flag of go test cannot go with a search.
func needsParallel(name string) bool {
	return slices.Contains(strings.Fields("bench fuzz exec blockprofile cpuprofile memprofile mutexprofile trace"), bareName(name))
}

// cutSearchFlags takes the flags of a search out of args. It reports whether there were any.
func cutSearchFlags(command string, args []string) (o *explore.Options, rest []string, given bool, err error) {
	o = new(explore.Options)
	own := o.Flags()
	if o.Record, args, err = cutFlag(command, args, "record"); err == nil && o.Record != "" {
		o.Record, err = recordingPath(o.Record)
	}
	if err != nil {
		return nil, nil, false, err
	}
	flags, rest, err := cutFlags(command, args, isSearchFlag)
	if err != nil {
		return nil, nil, false, err
	}
	for _, f := range flags {
		if f.name == "save" && !strings.Contains(args[f.start], "=") {
			f.value = "true"
		}
		if err := own.Set(f.name, f.value); err != nil {
			return nil, nil, false, usageError(fmt.Sprintf("-%s %.80s: %v", f.name, f.value, err))
		}
	}
	if err := o.Check(); err != nil {
		return nil, nil, false, usageError(err.Error())
	}
	if o.Dir, err = os.Getwd(); err != nil {
		return nil, nil, false, err
	}
	if o.Known != "" && !filepath.IsAbs(o.Known) {
		o.Known = filepath.Join(o.Dir, o.Known)
	}
	return o, rest, len(flags) > 0, nil
}

// startDir is the working directory before any -C.
var startDir, _ = os.Getwd()

// notRepeated are the flags that a replay has no use for, or sets itself.
var notRepeated = strings.Fields("run json count shuffle failfast coverprofile p o")

// describeCommand fills in the parts of a command line that repeats "baton command args".
func describeCommand(o *explore.Options, command string, args []string) {
	o.Command = []string{"baton", command}
	if startDir != o.Dir {
		o.Command = append(o.Command, "-C", o.Dir)
	}
	if command == "test" {
		args, o.TestArguments = splitTestArgs(args)
	}
	var flags []goFlag
	flags, o.Arguments, _ = cutFlags(command, args, func(string) bool { return true }) // they have been scanned before
	for _, f := range flags {
		if !slices.Contains(notRepeated, bareName(f.name)) {
			o.Command = append(o.Command, args[f.start:f.end]...)
		}
	}
}
