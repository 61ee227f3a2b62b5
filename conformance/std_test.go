package conformance

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

var corePackages = strings.Fields("sync sync/atomic context time io os os/exec net net/http reflect testing/synctest")

// readExclusions returns the excluded tests, by package or program.
func readExclusions(t *testing.T) map[string][]string {
	text, err := os.ReadFile("exclusions.txt")
	usertest.Must(t, err)
	excluded := map[string][]string{}
	for line := range strings.Lines(string(text)) {
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0][0] == '#':
		case len(words) < 3:
			t.Fatalf("exclusions.txt: %q gives no reason", line)
		default:
			excluded[words[0]] = append(excluded[words[0]], words[1])
		}
	}
	return excluded
}

// TestStd runs the tests of the core packages or, with -all, of all of std.
func TestStd(t *testing.T) {
	u, packages := usertest.New(t, ""), corePackages
	if *all {
		packages = strings.Fields(u.Exec("go", "list", "std").Want(0).Stdout)
	}
	excluded, results := readExclusions(t), tally{}
	onBaton := func(args ...string) {
		results.add(t, u.Baton(slices.Concat([]string{"test", "-mode", "parallel", "-short", "-json"}, args)...))
	}
	var whole []string
	for _, pkg := range packages {
		if names := excluded[pkg]; len(names) > 0 {
			onBaton("-skip", "^"+strings.Join(names, "$|^")+"$", pkg)
		} else {
			whole = append(whole, pkg)
		}
	}
	onBaton(whole...)

	counts := map[string]int{}
	for _, id := range slices.SortedFunc(maps.Keys(results), func(a, b testID) int { return strings.Compare(a.Package+a.Test, b.Package+b.Test) }) {
		switch r := results[id]; {
		case r.verdict == "pass" || r.verdict == "skip":
			if id.Test != "" {
				counts[r.verdict]++
			}
		case id.Test == "" && results.blames(id.Package):
		case id.Test != "" && r.verdict == "fail" && u.Exec("go", "test", "-short", "-run", "^"+id.Test+"$", id.Package).Code != 0:
			t.Logf("%s %s fails on stock Go too", id.Package, id.Test)
			counts["fail on stock Go too"]++
		default:
			t.Errorf("%s %s:\n%s", id.Package, id.Test, &r.output)
		}
	}
	if t.Logf("%d packages; tests: %v", len(packages), counts); counts["pass"] == 0 {
		t.Error("no test passed")
	}
}

// A testID names a top-level test or, without Test, a package.
type testID struct{ Package, Test string }

type result struct {
	verdict string // empty if it never ended
	output  strings.Builder
}

type tally map[testID]*result

// add reads the output of "test -json".
func (all tally) add(t *testing.T, o usertest.Outcome) {
	if o.Stdout == "" {
		t.Fatal(o.Stderr)
	}
	for line := range strings.Lines(o.Stdout) {
		var event struct {
			testID
			Action, Output string
		}
		usertest.Must(t, json.Unmarshal([]byte(line), &event))
		if event.Package == "" { // of the build, whose failure its package reports too
			t.Log(event.Output)
			continue
		}
		id, nested := event.testID, false
		id.Test, _, nested = strings.Cut(id.Test, "/")
		if all[id] == nil {
			all[id] = new(result)
		}
		all[id].output.WriteString(event.Output)
		if !nested && slices.Contains([]string{"pass", "fail", "skip"}, event.Action) {
			all[id].verdict = event.Action
		}
	}
}

// blames reports whether a test of pkg accounts for the failure of pkg.
func (all tally) blames(pkg string) bool {
	for id, r := range all {
		if id.Package == pkg && id.Test != "" && r.verdict != "pass" && r.verdict != "skip" {
			return true
		}
	}
	return false
}
