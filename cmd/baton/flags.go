package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/baton/baton/internal/toolchain"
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
	for i := 0; i < len(args) && args[i] != "--"; i++ {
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
		if f.name == "args" {
			break
		}
		flags = append(flags, f)
		i = f.end - 1
	}
	return flags, nil
}

// flagAt reads the flag that starts at args[i].
func flagAt(args []string, i int) (goFlag, error) {
	name, value, joined := strings.Cut(strings.TrimPrefix(args[i][1:], "-"), "=")
	if joined || !slices.Contains(valueFlags, strings.TrimPrefix(name, "test.")) {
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

// tagArgs adds own to each -tags in args: such a flag hides the one in GOFLAGS.
func tagArgs(command string, args, own []string) ([]string, error) {
	flags, err := scanFlags(command, args)
	args = slices.Clone(args)
	for _, f := range slices.Backward(flags) {
		if f.name == "tags" {
			args = slices.Replace(args, f.start, f.end, tagsFlag(f.value, own))
		}
	}
	return args, err
}

// tagsFlag returns a -tags flag for own and the tags in list, which may
// have the older form, with spaces and quotes.
func tagsFlag(list string, own []string) string {
	tags := strings.FieldsFunc(list, func(r rune) bool { return strings.ContainsRune(", '\"\t", r) })
	for _, tag := range own {
		if !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return "-tags=" + strings.Join(tags, ",")
}

// goflagsValue returns the last value that the setting GOFLAGS gives a flag.
func goflagsValue(goflags, name string) (value string, err error) {
	fields, err := splitQuoted(goflags)
	if err != nil {
		return "", fmt.Errorf("GOFLAGS: %w", err)
	}
	for _, field := range fields {
		if v, ok := strings.CutPrefix(strings.TrimLeft(field, "-"), name+"="); ok {
			value = v
		}
	}
	return value, nil
}

// withoutIntrinsics has every package call sync/atomic's functions, but for those under
// them. A package takes only the last -gcflags that matches it, so each gets the flag.
func withoutIntrinsics(command string, args []string, goflags string) ([]string, error) {
	inGoflags, err := goflagsValue(goflags, "gcflags")
	if err != nil {
		return nil, err
	}
	flags, err := scanFlags(command, args)
	values, forStd := []string{"all=", inGoflags}, ""
	for _, f := range flags {
		if f.name == "gcflags" {
			values = append(values, f.value)
		}
	}
	var added []string
	for _, value := range values {
		if pattern, rest, _ := strings.Cut(value, "="); pattern == "all" || pattern == "std" {
			forStd = rest
		}
		if value != "" {
			added = append(added, "-gcflags="+value+" "+toolchain.NoIntrinsics)
		}
	}
	for _, pattern := range []string{"runtime", "internal/...", "sync"} {
		added = append(added, "-gcflags="+pattern+"="+forStd)
	}
	_, args, _ = cutFlag(command, args, "gcflags")
	return append(added, args...), err
}
