//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton/baton/internal/toolchain"
	"github.com/baton/baton/internal/usertest"
)

// withGo gives u a go command that claims to be the given release, in the GOROOT "root".
func withGo(u usertest.User, release string) usertest.User {
	u.Write("root/src/runtime/proc.go", "package runtime\n")
	u.Write("bin/go", fmt.Sprintf(`#!/bin/sh
echo '{"GOVERSION": %q, "GOROOT": %q, "GOOS": "linux", "GOHOSTOS": "linux", "GOARCH": "amd64"}'
`, release, u.Path("root")))
	return u.With("PATH=" + u.Path("bin"))
}

func TestDoctor(t *testing.T) {
	u := newUser(t)
	cache := strings.TrimSpace(u.Baton("env", "BATON_CACHE").Stdout)
	u.Baton("doctor").Want(0, "ok    toolchain  go1.", "  search  ", "ok    cache      "+cache+" holds ")

	u = u.With("BATON_CACHE=cache")
	const advice = "baton supports go1.26 and go1.27"
	withGo(u, "go1.25.3").Baton("doctor").Want(1, "FAIL  toolchain  go1.25.3", "is not supported", advice, "holds 0 B")
	withGo(u, "go1.26.0").Baton("doctor").Want(1, "FAIL  toolchain")
	u.With("PATH=").Baton("doctor").Want(1, "no go command on PATH; install go1.26 or go1.27")
	u.With("BATON_CACHE=go.mod").Baton("doctor").Want(1, "FAIL  cache", "set BATON_CACHE")
}

func TestDoctorWhereThereIsNoSearch(t *testing.T) {
	newUser(t).With("GOOS=darwin", "GOARCH=arm64").Baton("doctor").Want(0, "note  search", "-mode parallel works here")
}

func TestCacheSizeLeavesOutWhatIsShared(t *testing.T) {
	u := usertest.New(t, "")
	const shadow = "cache/baton-goroot-00000000000000000000"
	u.Write(shadow+"/baton-origin", u.Path("root"))
	u.Write(shadow+"/patched", strings.Repeat("x", 1e5))
	for _, other := range []string{"root/patched", "root/linked", "cache/notes"} {
		u.Write(other, strings.Repeat("x", 1e6))
	}
	usertest.Must(t, os.Link(u.Path("root/linked"), filepath.Join(u.Path(shadow), "linked")))
	if size, err := (toolchain.Cache{Dir: u.Path("cache")}).Size(); err != nil || size < 1e5 || size >= 1e6 {
		t.Errorf("got %d bytes, %v", size, err)
	}
}
