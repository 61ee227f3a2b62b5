package conformance

import (
	"bytes"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"

	"github.com/baton/baton/internal/usertest"
)

// A newcomer has no checkout. This one is published to them under two versions, and its
// dependencies come from the module cache. Their own module cache is apart from that, so
// that these versions go no further.
const (
	modulePath = "github.com/baton/baton"
	zipVersion = "v0.1.0"
	gitVersion = "v0.2.0"
)

// shared returns a path that lasts as long as all the tests.
func shared(name string) string { return filepath.Join(filepath.Dir(usertest.Baton), name) }

func fileURL(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

// newShop returns a newcomer in the module that the manual speaks of.
func newShop(t *testing.T) usertest.User {
	u := usertest.New(t, "")
	publish(u)
	u.Write("go.mod", "module example.com/shop\n\ngo 1.26.0\n")
	for _, program := range []string{"main.go", "cmd/tool/main.go"} {
		u.Write(program, "package main\n\nfunc main() { c := make(chan string); go func() { c <- \"open\" }(); println(<-c) }\n")
	}
	u.Write("cmd/server/main.go", "package main\n\nimport \"time\"\n\nfunc main() { time.Sleep(2 * time.Second) }\n")
	for _, p := range readManual(t) {
		for _, b := range p.blocks {
			if b.file != "" {
				u.Write(b.file, b.text)
			}
		}
	}
	downloads := filepath.Join(strings.TrimSpace(u.Exec("go", "env", "GOMODCACHE").Want(0).Stdout), "cache", "download")
	return u.With("GOPROXY="+fileURL(shared("proxy"))+","+fileURL(downloads), "GOPRIVATE=none", "GONOPROXY=none", "GOSUMDB=off",
		"GOMODCACHE="+shared("modules"), "GOFLAGS=-modcacherw", "GOTOOLCHAIN=local")
}

// publish makes a module proxy that has the checkout, unless that has been done.
func publish(u usertest.User) {
	root := absolute(u.T, "..")
	u.Dir = filepath.Join(shared("proxy"), modulePath, "@v")
	if _, err := os.Stat(u.Path("list")); err == nil {
		return
	}
	var archive bytes.Buffer
	usertest.Must(u.T, zip.CreateFromDir(&archive, module.Version{Path: modulePath, Version: zipVersion}, root))
	goMod, err := os.ReadFile(filepath.Join(root, "go.mod"))
	usertest.Must(u.T, err)
	u.Write(zipVersion+".zip", archive.String())
	u.Write(zipVersion+".mod", string(goMod))
	u.Write(zipVersion+".info", `{"Version": "`+zipVersion+`"}`)
	u.Exec("go", "mod", "download", "-C", root).Want(0)
	u.Write("list", zipVersion+"\n")
}

// throughGit has u fetch baton from a local repository, which holds what git would
// commit of the checkout. Git may use no other protocol than files.
func throughGit(u usertest.User) usertest.User {
	repository := u.T.TempDir()
	u = u.With("GIT_CONFIG_GLOBAL="+u.Path("gitconfig"), "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file", "GONOPROXY="+modulePath)
	git := func(args ...string) { u.Exec("git", args...).Want(0) }
	git("config", "--global", "url."+fileURL(repository)+".insteadOf", "https://"+modulePath)
	git("config", "--global", "user.name", "Test")
	git("config", "--global", "user.email", "test@example.com")
	git("init", "--bare", repository)
	for _, args := range [][]string{{"add", "--all"}, {"commit", "-m", "Publish"}, {"tag", gitVersion}} {
		git(append([]string{"-C", absolute(u.T, ".."), "--git-dir", repository, "--work-tree", "."}, args...)...)
	}
	return u
}
