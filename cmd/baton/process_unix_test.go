//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

// startUntil starts baton and returns once a line of its output has marker.
// Its input stays open until the test ends.
func startUntil(u usertest.User, marker string, args ...string) *exec.Cmd {
	u.T.Helper()
	cmd := u.Command(usertest.Baton, args...)
	_, err := cmd.StdinPipe()
	usertest.Must(u.T, err)
	out, err := cmd.StdoutPipe()
	usertest.Must(u.T, err)
	cmd.Stderr = cmd.Stdout
	usertest.Must(u.T, cmd.Start())
	var seen strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(out, &seen)); lines.Scan(); {
		if strings.Contains(lines.Text(), marker) {
			return cmd
		}
	}
	u.T.Fatalf("%q ended (%v) without printing %q:\n%s", args, cmd.Wait(), marker, &seen)
	return nil
}

// wantEnd sends sig to a started command and checks how it ends.
func wantEnd(t *testing.T, cmd *exec.Cmd, sig os.Signal, want string) {
	t.Helper()
	usertest.Must(t, cmd.Process.Signal(sig))
	if err := cmd.Wait(); err == nil || err.Error() != want {
		t.Errorf("after %v: got %v, want %s", sig, err, want)
	}
}

func TestRunDeliversSignals(t *testing.T) {
	u := newUser(t)
	wantEnd(t, startUntil(u, "ready", "run", ".", "trap"), syscall.SIGTERM, "exit status 43")
	wantEnd(t, startUntil(u, "ready", "run", ".", "wait"), syscall.SIGTERM, "signal: terminated")
}

// The -exec script stands for a long test. It ends when go no longer reads its output.
func TestSignalsReachGo(t *testing.T) {
	u := newUser(t)
	u.Write("linger", "#!/bin/sh\nwhile echo ready; do sleep 0.1; done\n")
	cmd := startUntil(u, "ready", "test", "-mode", "parallel", "-exec", "./linger")
	u.Baton("clean").Want(0, "a running command is using it")
	wantEnd(t, cmd, syscall.SIGTERM, "exit status 143")
}

func TestRunKeepsTheUsersEnvironment(t *testing.T) {
	u := newUser(t)
	cmd := u.Command(usertest.Baton, "run", ".", "env")
	want := cmd.Environ()
	if got := strings.Split(u.Finish(cmd).Want(0).Stdout, "\x00"); !slices.Equal(got, want) {
		t.Errorf("the program's environment differs, with %q", slices.DeleteFunc(got, func(v string) bool { return slices.Contains(want, v) }))
	}
}

func TestRunThroughALauncher(t *testing.T) {
	u := newUser(t)
	u.Write("launch", "#!/bin/sh\necho \"launched $1\"\nshift\nexec \"$@\"\n")
	u.Baton("run", "-exec", "./launch 'a b'", ".").Want(0, "launched a b\n"+onBaton)
	u.With(`GOFLAGS="-exec=./launch c"`).Baton("run", ".").Want(0, "launched c\n"+onBaton)

	u.Write("bin/go_windows_arm64_exec", "#!/bin/sh\nhead -c 2 \"$1\"\n")
	u.With("GOOS=windows", "GOARCH=arm64", "PATH="+u.Path("bin")+":"+os.Getenv("PATH")).Baton("run", ".").Want(0, "MZ")
}

func TestCacheSurvivesAKill(t *testing.T) {
	u := newUser(t).With("BATON_CACHE=cache")
	wantEnd(t, startUntil(u, "preparing", "run", ".", "wait"), syscall.SIGKILL, "signal: killed")
	u.Baton("run", ".").Want(0, onBaton)
}
