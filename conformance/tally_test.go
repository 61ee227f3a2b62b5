package conformance

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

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
