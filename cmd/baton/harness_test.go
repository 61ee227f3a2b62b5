package main

import (
	"bytes"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The end-to-end tests share one binary and one cache. Both lie, as every test's
// module does, at a path with a space and an accent.
const awkwardName = "répertoire à moi"

var batonPath, sharedCache string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", awkwardName)
	if err != nil {
		log.Fatal(err)
	}
	batonPath, sharedCache = filepath.Join(dir, "baton.exe"), filepath.Join(dir, "cache")
	if out, err := exec.Command("go", "build", "-o", batonPath, ".").CombinedOutput(); err != nil {
		log.Fatalf("building baton: %v\n%s", errors.Join(err, os.RemoveAll(dir)), out)
	}
	m.Run()
	if err := os.RemoveAll(dir); err != nil {
		log.Print(err)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A user has a directory and an environment in which to run baton.
type user struct {
	t   *testing.T
	dir string
	env []string
}

// newUser returns a user in a copy of the module testdata/app.
func newUser(t *testing.T) user {
	t.Helper()
	dir := filepath.Join(t.TempDir(), awkwardName)
	must(t, os.CopyFS(dir, os.DirFS("testdata/app")))
	return user{t, dir, append(os.Environ(), "BATON_CACHE="+sharedCache, "GOFLAGS=", "GOWORK=")}
}

// with returns u with more environment variables.
func (u user) with(env ...string) user {
	u.env = slices.Concat(u.env, env)
	return u
}

func (u user) path(name string) string { return filepath.Join(u.dir, name) }

func (u user) write(name, text string) {
	u.t.Helper()
	must(u.t, os.MkdirAll(filepath.Dir(u.path(name)), 0o777))
	must(u.t, os.WriteFile(u.path(name), []byte(text), 0o777))
}

func (u user) read(name string) string {
	u.t.Helper()
	text, err := os.ReadFile(u.path(name))
	must(u.t, err)
	return string(text)
}

func (u user) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = u.dir, u.env
	return cmd
}

func (u user) baton(args ...string) outcome {
	u.t.Helper()
	return u.finish(u.command(batonPath, args...))
}

func (u user) finish(cmd *exec.Cmd) outcome {
	u.t.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		u.t.Fatal(err)
	}
	return outcome{u.t, cmd.Args[1:], cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// An outcome is how a command ended.
type outcome struct {
	t              *testing.T
	args           []string
	code           int
	stdout, stderr string
}

// want checks the exit code, and that each of parts is somewhere in the output.
func (o outcome) want(code int, parts ...string) outcome {
	o.t.Helper()
	ok := o.code == code
	for _, part := range parts {
		ok = ok && strings.Contains(o.stdout+o.stderr, part)
	}
	if !ok {
		o.t.Fatalf("%q: want exit code %d and output with %q; got %d and:\n%s%s", o.args, code, parts, o.code, o.stdout, o.stderr)
	}
	return o
}
