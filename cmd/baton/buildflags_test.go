package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/toolchain"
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

func TestGoflagsValue(t *testing.T) {
	got, err := goflagsValue(`-tags=a "--tags=b c" '-ldflags=-s -tags=d'`, "tags")
	if err != nil || got != "b c" {
		t.Errorf("got %q, %v; want the last -tags", got, err)
	}
	if _, err := goflagsValue(`"-tags=a`, "tags"); err == nil {
		t.Error("an unterminated quote was accepted")
	}
}

func TestWithoutIntrinsicsKeepsEveryGcflags(t *testing.T) {
	const off = " " + toolchain.NoIntrinsics
	got, err := withoutIntrinsics("test", []string{"-v", "-gcflags", "./b=-l", "."}, "-gcflags=all=-N -gcflags=./a=-m")
	want := []string{
		"-gcflags=all=" + off, "-gcflags=all=-N" + off, "-gcflags=./a=-m" + off, "-gcflags=./b=-l" + off,
		"-gcflags=runtime=-N", "-gcflags=internal/...=-N", "-gcflags=sync=-N", "-v", ".",
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}
