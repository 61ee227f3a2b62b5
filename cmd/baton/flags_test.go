package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

func TestTagArgs(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"build -tags a,b .", "-tags=a,b,baton ."},
		{"build --tags= -race -tags=baton,a", "-tags=baton -race -tags=baton,a"},
		{"build -o -tags .", "-o -tags ."},
		{"run -ldflags -s -tags a . -tags b", "-ldflags -s -tags=a,baton . -tags b"},
		{"run -- -tags a", "-- -tags a"},
		{"test ./... -tags a -args -tags b", "./... -tags=a,baton -args -tags b"},
		{"test -test.run -tags .", "-test.run -tags ."},
	} {
		line := strings.Fields(c.line)
		got, err := tagArgs(line[0], line[1:], []string{"baton"})
		if err != nil || !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: got %q, %v; want %s", c.line, got, err, c.want)
		}
	}
	if got := tagsFlag("a 'b'", []string{"baton"}); got != "-tags=a,b,baton" {
		t.Errorf("the older form of a tag list became %s", got)
	}
}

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

func TestGoflagsValue(t *testing.T) {
	got, err := goflagsValue(`-tags=a "--tags=b c" '-ldflags=-s -tags=d'`, "tags")
	if err != nil || got != "b c" {
		t.Errorf("got %q, %v; want the last -tags", got, err)
	}
	if _, err := goflagsValue(`"-tags=a`, "tags"); err == nil {
		t.Error("an unterminated quote was accepted")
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
