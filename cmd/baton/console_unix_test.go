//go:build unix

package main

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

func TestANoteOfSeveralLinesArrivesWhole(t *testing.T) {
	var out strings.Builder
	pipe := filepath.Join(t.TempDir(), "messages")
	stop, err := (&console{out: &out}).listen(pipe)
	usertest.Must(t, err)
	remote, err := dialConsole(pipe, false)
	usertest.Must(t, err)
	remote.Note("one\nnext\nthird\n")
	remote.Note("last")
	remote.close()
	stop()
	if want := "one\nnext\nthird\nlast\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func TestProgressNeverOverwritesPartOfALine(t *testing.T) {
	c := &console{out: io.Discard, live: true}
	_, err := io.WriteString(c, "part")
	usertest.Must(t, err)
	c.Note("")
	c.Progress(func() string {
		t.Error("a progress line was shown, and erasing it would take the output too")
		return ""
	})
}
