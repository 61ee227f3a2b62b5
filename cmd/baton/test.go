package main

import (
	"fmt"

	"github.com/baton/baton/internal/toolchain"
)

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
