package conformance

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

var corePackages = strings.Fields("sync sync/atomic context time io os os/exec net net/http reflect testing/synctest")

// readExclusions returns the excluded tests, by package.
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
		results.add(t, u.Baton(slices.Concat([]string{"test", "-mode", "parallel", "-vet=off", "-short", "-json"}, args)...))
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
