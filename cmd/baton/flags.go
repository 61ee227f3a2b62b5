package main

import (
	"os"
	"slices"
	"strings"
)

// valueFlags are the flags of go build, run and test, and baton's own, that
// take the next argument as their value. Baton must know them to tell its
// flags from values and from the program's arguments; go checks everything else.
var valueFlags = strings.Fields(`
	C asmflags buildmode compiler covermode coverpkg debug-actiongraph
	debug-runtime-trace debug-trace exec gccgoflags gcflags installsuffix ldflags
	mod modfile o overlay p pgo pkgdir tags toolexec

	bench benchtime blockprofile blockprofilerate count coverprofile cpu cpuprofile
	fuzz fuzzminimizetime fuzztime list memprofile memprofilerate mutexprofile
	mutexprofilefraction outputdir parallel run shuffle skip timeout trace vet

	mode seed schedules for strategy preemptions stall shard leaks replay known record`)

// A goFlag is a flag that occupies args[start:end] of a command line.
type goFlag struct {
	name, value string
	start, end  int
}

// scanFlags returns the flags that "go command args" would read. Those of run
// and build end at the first package; those of test may follow packages.
func scanFlags(command string, args []string) ([]goFlag, error) {
	var flags []goFlag
	for i := 0; i < len(args) && !endsFlags(args[i]); i++ {
		if !strings.HasPrefix(args[i], "-") {
			if command == "test" {
				continue
			}
			break
		}
		f, err := flagAt(args, i)
		if err != nil {
			return nil, err
		}
		flags = append(flags, f)
		i = f.end - 1
	}
	return flags, nil
}

// endsFlags reports whether go reads no flags after arg.
func endsFlags(arg string) bool { return arg == "--" || arg == "-args" || arg == "--args" }

// bareName returns the usual name of a flag: go test takes -test.run for -run, and so on.
func bareName(name string) string { return strings.TrimPrefix(name, "test.") }

// flagAt reads the flag that starts at args[i].
func flagAt(args []string, i int) (goFlag, error) {
	name, value, joined := strings.Cut(strings.TrimPrefix(args[i][1:], "-"), "=")
	if joined || !slices.Contains(valueFlags, bareName(name)) {
		return goFlag{name, value, i, i + 1}, nil
	}
	if i+1 == len(args) {
		return goFlag{}, usageError("flag needs an argument: -" + name)
	}
	return goFlag{name, args[i+1], i, i + 2}, nil
}

// firstFlag returns the name of the first flag in args that is wanted, if there is one.
func firstFlag(command string, args []string, wanted func(name string) bool) string {
	flags, _ := scanFlags(command, args) // whoever goes on to use args reports what is wrong with them
	for _, f := range flags {
		if wanted(f.name) {
			return f.name
		}
	}
	return ""
}

func hasFlag(command string, args []string, names ...string) bool {
	return firstFlag(command, args, func(name string) bool { return slices.Contains(names, name) }) != ""
}

// cutFlags parts args into the flags that are wanted, and the rest.
func cutFlags(command string, args []string, wanted func(name string) bool) (cut []goFlag, rest []string, err error) {
	flags, err := scanFlags(command, args)
	done := 0
	for _, f := range flags {
		if wanted(f.name) {
			cut, rest, done = append(cut, f), append(rest, args[done:f.start]...), f.end
		}
	}
	return cut, append(rest, args[done:]...), err
}

// cutFlag removes every use of a flag from args, and returns its last value.
func cutFlag(command string, args []string, name string) (value string, rest []string, err error) {
	cut, rest, err := cutFlags(command, args, func(other string) bool { return other == name })
	if len(cut) > 0 {
		value = cut[len(cut)-1].value
	}
	return value, rest, err
}

// cutChdir removes -C dir from args. As for go, it counts only as the first flag.
func cutChdir(args []string) (dir string, rest []string, err error) {
	if len(args) == 0 || !strings.HasPrefix(args[0], "-") {
		return "", args, nil
	}
	f, err := flagAt(args, 0)
	if err != nil || f.name != "C" {
		return "", args, err
	}
	return f.value, args[f.end:], nil
}

// enterDir obeys and removes a leading -C dir. Baton changes directory itself
// because the directory selects the toolchain, and is where a program runs.
func enterDir(args []string) (rest []string, err error) {
	dir, rest, err := cutChdir(args)
	if err != nil {
		return nil, err
	}
	return rest, chdir(dir)
}

func chdir(dir string) error {
	if dir == "" {
		return nil
	}
	return os.Chdir(dir)
}
