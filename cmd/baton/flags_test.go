package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

func TestCutFlag(t *testing.T) {
	for _, c := range []struct{ line, value, rest string }{
		{"-mode a -v .", "a", "-v ."},
		{"-mode a . --mode=b -v", "b", ". -v"},
		{"-run -mode . -args -mode a", "", "-run -mode . -args -mode a"},
	} {
		value, rest, err := cutFlag("test", strings.Fields(c.line), "mode")
		if err != nil || value != c.value || !slices.Equal(rest, strings.Fields(c.rest)) {
			t.Errorf("%s: got %q, %q, %v", c.line, value, rest, err)
		}
	}
}

func TestQuotingRoundTrips(t *testing.T) {
	fields := []string{`C:\a b\c`, "it's", `"x"`, ""}
	joined, err := joinQuoted(fields...)
	usertest.Must(t, err)
	if got, err := splitQuoted(joined); err != nil || !slices.Equal(got, fields) {
		t.Errorf("%s split into %q, %v", joined, got, err)
	}
	if _, err := joinQuoted(`'"`); err == nil {
		t.Error("a field with both quotes was accepted")
	}
}
