package conformance

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

var preemptions = flag.Int("preemptions", 1, "the bound up to which baton's check of itself is exhaustive")

const (
	libraryPath = "github.com/baton/baton"
	checkedPath = "example.com/checked"
	scenarios   = "./internal/selfcheck"
)

var (
	batonTag      = regexp.MustCompile(`(?m)^(//go:build .*)\bbaton\b`)
	packageClause = regexp.MustCompile(`(?m)^package \w+`)
)

// newCheckedCopy returns a user in a copy of the library that takes the command for a stock toolchain.
func newCheckedCopy(t *testing.T) usertest.User {
	files, repo := map[string]string{}, os.DirFS("..")
	for _, pattern := range []string{"*.go", "internal/core/*/*.[gs]*", "internal/selfcheck/*.go", "internal/selfcheck/*/*.go"} {
		names, err := fs.Glob(repo, pattern)
		usertest.Must(t, err)
		for _, name := range names {
			text, err := fs.ReadFile(repo, name)
			usertest.Must(t, err)
			files[name] = strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	edits := slices.Clone(rigging)
	for name, f := range faults {
		edits = append(edits, edit{f.file, f.old, strings.ReplaceAll(f.new, "FAULT", fmt.Sprintf("rig.Planted(%q)", name))})
	}
	rigged := map[string]bool{}
	for _, e := range edits {
		if n := strings.Count(files[e.file], e.old); n != 1 {
			t.Fatalf("%s has %q in %d places", e.file, e.old, n)
		}
		files[e.file] = strings.Replace(files[e.file], e.old, e.new, 1)
		rigged[e.file] = rigged[e.file] || strings.Contains(e.new, "rig.")
	}

	u := usertest.New(t, "")
	u.Write("go.mod", "module "+checkedPath+"\ngo 1.26\n")
	for name, text := range files {
		if rigged[name] {
			text = packageClause.ReplaceAllString(text, `$0; import "`+libraryPath+`/internal/selfcheck/rig"`)
		}
		u.Write(name, strings.ReplaceAll(batonTag.ReplaceAllString(text, "${1}never"), libraryPath, checkedPath))
	}
	return u
}

func TestSelfCheck(t *testing.T) {
	usertest.SkipIfShort(t)
	u := newCheckedCopy(t)
	search := []string{"test", "-vet=off", "-timeout", "0", scenarios}
	exhaust := func(bound int) []string {
		return slices.Concat(search, []string{"-strategy", "exhaustive", "-preemptions", strconv.Itoa(bound), "-schedules", "1000000000"})
	}
	u.Run("exhaustive", func(t *testing.T, u usertest.User) {
		out := u.Baton(append(exhaust(*preemptions), "-v")...).Want(0).Stdout
		if t.Log(out); strings.Count(out, "which are all") != strings.Count(out, "--- PASS") {
			t.Error("not every scenario was covered")
		}
	})
	// Sampling reaches schedules with many more preemptions.
	u.Run("sampled", func(_ *testing.T, u usertest.User) {
		u.Baton(append(search, "-schedules", map[bool]string{false: "300", true: "50000"}[*all])...).Want(0)
	})
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		u.Run("planted/"+name, func(_ *testing.T, u usertest.User) {
			test := "Test" + faults[name].scenario
			u.With("BATON_PLANTED="+name).Baton(append(exhaust(2), "-run", "^"+test+"$")...).Want(1, "--- FAIL: "+test, "replay: ")
		})
	}
}
