package main

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// Go test passes a flag that it does not know on to the tests, and takes no packages
// after one.

// switches are the flags of go test, and baton's own, that are not valueFlags.
var switches = strings.Fields(`
	a asan buildvcs cover json linkshared modcacherw msan n race trimpath v work x
	artifacts benchmem c failfast fullpath short

	save`)

// isOwnFlag reports whether a flag can only be one that the user's tests define.
func isOwnFlag(name string) bool {
	name = strings.TrimPrefix(name, "test.")
	return !slices.Contains(valueFlags, name) && !slices.Contains(switches, name)
}

// splitTestArgs parts the arguments that go test reads from those that it passes on.
func splitTestArgs(args []string) (forGo, forTests []string) {
	var last []string
	if i := slices.Index(args, "-args"); i >= 0 {
		args, last = args[:i], args[i:]
	}
	flags, _ := scanFlags("test", args) // whoever goes on to use args reports what is wrong with them
	done := 0
	for i, f := range flags {
		if isOwnFlag(f.name) {
			end := len(args)
			if i+1 < len(flags) {
				end = flags[i+1].start
			}
			forGo, forTests, done = append(forGo, args[done:f.start]...), append(forTests, args[f.start:end]...), end
		}
	}
	return append(forGo, args[done:]...), append(forTests, last...)
}

// checkPackagesComeFirst refuses a command line on which a misspelt flag would hide the
// packages. Go would test the current directory instead, and might well pass.
func checkPackagesComeFirst(args []string) error {
	flags, err := scanFlags("test", args)
	stray, next := "", 0
	for _, f := range append(flags, goFlag{start: len(args)}) {
		for _, word := range args[next:f.start] {
			switch {
			case stray == "" || word == "-args" || word == "--":
				return err
			case namesTests(word):
				return usageError(fmt.Sprintf("neither baton nor go test has the flag -%s, which would keep %s from being tested; if it is the tests' own, put it after the packages", stray, word))
			}
		}
		if next = f.end; stray == "" && isOwnFlag(f.name) {
			stray = f.name
		}
	}
	return err
}

// namesTests reports whether arg is plainly a pattern of packages, or a directory of tests.
func namesTests(arg string) bool {
	tests, _ := fs.Glob(os.DirFS(arg), "*_test.go") // the pattern is valid
	return strings.HasSuffix(arg, "/...") || strings.HasPrefix(arg, "./") && len(tests) > 0
}
