// Package usertest lets tests run the baton command as a user would.
package usertest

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

// AwkwardName is part of the path of the command, its cache, and every test's module.
const AwkwardName = "répertoire à moi"

// Baton is the path of the command. The tests of a package share it, and one cache.
var Baton string

// Main builds the command, and runs the tests.
func Main(m *testing.M) {
	dir, err := os.MkdirTemp("", AwkwardName)
	if err != nil {
		log.Fatal(err)
	}
	Baton = filepath.Join(dir, "baton.exe")
	if out, err := exec.Command("go", "build", "-o", Baton, "github.com/baton/baton/cmd/baton").CombinedOutput(); err != nil {
		log.Fatalf("building baton: %v\n%s", errors.Join(err, os.RemoveAll(dir)), out)
	}
	m.Run()
	if err := os.RemoveAll(dir); err != nil {
		log.Print(err)
	}
}

// SkipIfShort skips a slow test under -short.
func SkipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
}

// Must ends the test if err is not nil.
func Must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A User has a directory and an environment in which to run commands.
type User struct {
	T   *testing.T
	Dir string
	env []string
}

// New returns a User in a copy of the directory module, or in an empty one if that is "".
func New(t *testing.T, module string) User {
	t.Helper()
	dir := filepath.Join(t.TempDir(), AwkwardName)
	Must(t, os.Mkdir(dir, 0o777))
	if module != "" {
		Must(t, os.CopyFS(dir, os.DirFS(module)))
	}
	cache := filepath.Join(filepath.Dir(Baton), "cache")
	return User{t, dir, append(os.Environ(), "BATON_CACHE="+cache, "GOFLAGS=", "GOWORK=")}
}

// With returns u with more environment variables.
func (u User) With(env ...string) User {
	u.env = slices.Concat(u.env, env)
	return u
}

// Run runs a subtest as u.
func (u User) Run(name string, test func(*testing.T, User)) {
	u.T.Run(name, func(t *testing.T) {
		u.T = t
		test(t, u)
	})
}

// Path returns the path of a file in u's directory.
func (u User) Path(name string) string { return filepath.Join(u.Dir, name) }

// Write writes a file in u's directory.
func (u User) Write(name, text string) {
	u.T.Helper()
	Must(u.T, os.MkdirAll(filepath.Dir(u.Path(name)), 0o777))
	Must(u.T, os.WriteFile(u.Path(name), []byte(text), 0o777))
}

// Read reads a file in u's directory.
func (u User) Read(name string) string {
	u.T.Helper()
	text, err := os.ReadFile(u.Path(name))
	Must(u.T, err)
	return string(text)
}

// Command returns a command that has not been started.
func (u User) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.T.Context(), program, args...)
	cmd.Dir, cmd.Env = u.Dir, u.env
	return cmd
}

// Exec runs a program.
func (u User) Exec(program string, args ...string) Outcome {
	u.T.Helper()
	return u.Finish(u.Command(program, args...))
}

// Baton runs the baton command.
func (u User) Baton(args ...string) Outcome {
	u.T.Helper()
	return u.Exec(Baton, args...)
}

// Finish runs cmd.
func (u User) Finish(cmd *exec.Cmd) Outcome {
	u.T.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		u.T.Fatal(err)
	}
	return Outcome{u.T, cmd.Args[1:], cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// An Outcome is how a command ended.
type Outcome struct {
	t              *testing.T
	args           []string
	Code           int
	Stdout, Stderr string
}

// Want checks the exit code, and that each of parts is somewhere in the output.
func (o Outcome) Want(code int, parts ...string) Outcome {
	o.t.Helper()
	ok := o.Code == code
	for _, part := range parts {
		ok = ok && strings.Contains(o.Stdout+o.Stderr, part)
	}
	if !ok {
		o.t.Fatalf("%q: want exit code %d and output with %q; got %d and:\n%s%s", o.args, code, parts, o.Code, o.Stdout, o.Stderr)
	}
	return o
}
