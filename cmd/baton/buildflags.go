package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/baton/baton/internal/toolchain"
)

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

// goflagsValues returns the values that the setting GOFLAGS gives a flag, in order.
func goflagsValues(goflags, name string) (values []string, err error) {
	fields, err := splitQuoted(goflags)
	if err != nil {
		return nil, fmt.Errorf("GOFLAGS: %w", err)
	}
	for _, field := range fields {
		if v, ok := strings.CutPrefix(strings.TrimLeft(field, "-"), name+"="); ok {
			values = append(values, v)
		}
	}
	return values, nil
}

// goflagsValue returns the last of those values, which for most flags is the one that counts.
func goflagsValue(goflags, name string) (string, error) {
	values, err := goflagsValues(goflags, name)
	if len(values) == 0 {
		return "", err
	}
	return values[len(values)-1], nil
}

// withoutIntrinsics has every package call sync/atomic's functions, but for those under
// them. A package takes only the last -gcflags that matches it, so each gets the flag.
func withoutIntrinsics(command string, args []string, goflags string) ([]string, error) {
	inGoflags, err := goflagsValues(goflags, "gcflags")
	if err != nil {
		return nil, err
	}
	flags, args, err := cutFlags(command, args, func(name string) bool { return name == "gcflags" })
	if err != nil {
		return nil, err
	}
	values, forStd := append([]string{"all="}, inGoflags...), ""
	for _, f := range flags {
		values = append(values, f.value)
	}
	var added []string
	for _, value := range values {
		if pattern, rest, _ := strings.Cut(value, "="); pattern == "all" || pattern == "std" {
			forStd = rest
		}
		added = append(added, "-gcflags="+value+" "+toolchain.NoIntrinsics)
	}
	for _, pattern := range []string{"runtime", "internal/...", "sync"} {
		added = append(added, "-gcflags="+pattern+"="+forStd)
	}
	return append(added, args...), nil
}
