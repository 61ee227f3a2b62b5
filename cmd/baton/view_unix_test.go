//go:build unix

package main

import (
	"os"
	"strings"
	"testing"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/usertest"
)

func TestViewOfAPipeIsRefused(t *testing.T) {
	u := usertest.New(t, "")
	usertest.Must(t, makePipe(u.Path("pipe")))
	u.Baton("view", "-text", "pipe").Want(1, "pipe is a pipe or a device", "copy it to a file")
}

func TestAPrivatePageStaysPrivate(t *testing.T) {
	u, name := usertest.New(t, ""), strings.Repeat("n", 250)+".html" // as long as a name can be
	u.Write("a.rec", event.Magic)
	usertest.Must(t, os.WriteFile(u.Path(name), nil, 0o600))
	u.Baton("view", "-o", name, "a.rec").Want(0)
	info, err := os.Stat(u.Path(name))
	usertest.Must(t, err)
	if info.Mode() != 0o600 || !strings.HasPrefix(u.Read(name), "<!doctype html>") {
		t.Errorf("the page has mode %v and %d bytes", info.Mode(), info.Size())
	}
}

func TestAFailedExportNamesTheUsersFile(t *testing.T) {
	u := usertest.New(t, "")
	u.Write("a.rec", event.Magic)
	usertest.Must(t, os.Symlink("nowhere/page.html", u.Path("link")))
	u.Baton("view", "-o", "link", "a.rec").Want(1, "cannot write link: no such file")
}
