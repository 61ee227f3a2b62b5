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

// isUsersFlag reports whether a flag can only be one that the user's tests define.
func isUsersFlag(name string) bool {
	name = bareName(name)
	return !slices.Contains(valueFlags, name) && !slices.Contains(switches, name)
}

// cutTail parts args where go test stops reading them. The tail begins with -args or --.
func cutTail(args []string) (head, tail []string) {
	flags, _ := scanFlags("test", args) // whoever goes on to use args reports what is wrong with them
	from := 0
	if len(flags) > 0 {
		from = flags[len(flags)-1].end
	}
	if i := slices.IndexFunc(args[from:], endsFlags); i >= 0 {
		return args[:from+i], args[from+i:]
	}
	return args, nil
}

// splitTestArgs parts the arguments that go test reads from those that it passes on.
func splitTestArgs(args []string) (forGo, forTests []string) {
	args, tail := cutTail(args)
	flags, _ := scanFlags("test", args) // as in cutTail
	done := 0
	for i, f := range flags {
		if isUsersFlag(f.name) {
			end := len(args)
			if i+1 < len(flags) {
				end = flags[i+1].start
			}
			forGo, forTests, done = append(forGo, args[done:f.start]...), append(forTests, args[f.start:end]...), end
		}
	}
	return append(forGo, args[done:]...), append(forTests, tail...)
}

// checkPackagesComeFirst refuses a command line on which a misspelt flag would hide the
// packages. Go would test the current directory instead, and might well pass.
func checkPackagesComeFirst(args []string) error {
	flags, err := scanFlags("test", args)
	stray, next := "", 0
	for _, f := range append(flags, goFlag{start: len(args)}) {
		for _, word := range args[next:f.start] {
			switch {
			case stray == "" || endsFlags(word):
				return err
			case namesTests(word):
				return usageError(fmt.Sprintf("neither baton nor go test has the flag -%s, which would keep %s from being tested; if it is the tests' own, put it after the packages", stray, word))
			}
		}
		if next = f.end; stray == "" && isUsersFlag(f.name) {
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
