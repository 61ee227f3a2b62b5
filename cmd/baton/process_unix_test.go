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
)

// startUntil starts baton and returns once a line of its output has marker.
// Its input stays open until the test ends.
func (u user) startUntil(marker string, args ...string) *exec.Cmd {
	u.t.Helper()
	cmd := u.command(batonPath, args...)
	_, err := cmd.StdinPipe()
	must(u.t, err)
	out, err := cmd.StdoutPipe()
	must(u.t, err)
	cmd.Stderr = cmd.Stdout
	must(u.t, cmd.Start())
	var seen strings.Builder
	for lines := bufio.NewScanner(io.TeeReader(out, &seen)); lines.Scan(); {
		if strings.Contains(lines.Text(), marker) {
			return cmd
		}
	}
	u.t.Fatalf("%q ended (%v) without printing %q:\n%s", args, cmd.Wait(), marker, &seen)
	return nil
}

// wantEnd sends sig to a started command and checks how it ends.
func wantEnd(t *testing.T, cmd *exec.Cmd, sig os.Signal, want string) {
	t.Helper()
	must(t, cmd.Process.Signal(sig))
	if err := cmd.Wait(); err == nil || err.Error() != want {
		t.Errorf("after %v: got %v, want %s", sig, err, want)
	}
}

func TestRunDeliversSignals(t *testing.T) {
	u := newUser(t)
	wantEnd(t, u.startUntil("ready", "run", ".", "trap"), syscall.SIGTERM, "exit status 43")
	wantEnd(t, u.startUntil("ready", "run", ".", "wait"), syscall.SIGTERM, "signal: terminated")
}

// The -exec script stands for a long test. It ends when go no longer reads its output.
func TestSignalsReachGo(t *testing.T) {
	u := newUser(t)
	u.write("linger", "#!/bin/sh\nwhile echo ready; do sleep 0.1; done\n")
	cmd := u.startUntil("ready", "test", "-mode", "parallel", "-exec", "./linger")
	u.baton("clean").want(0, "a running command is using it")
	wantEnd(t, cmd, syscall.SIGTERM, "exit status 143")
}

func TestRunKeepsTheUsersEnvironment(t *testing.T) {
	u := newUser(t)
	cmd := u.command(batonPath, "run", ".", "env")
	want := cmd.Environ()
	if got := strings.Split(u.finish(cmd).want(0).stdout, "\x00"); !slices.Equal(got, want) {
		t.Errorf("the program's environment differs, with %q", slices.DeleteFunc(got, func(v string) bool { return slices.Contains(want, v) }))
	}
}

func TestRunThroughALauncher(t *testing.T) {
	u := newUser(t)
	u.write("launch", "#!/bin/sh\necho \"launched $1\"\nshift\nexec \"$@\"\n")
	u.baton("run", "-exec", "./launch 'a b'", ".").want(0, "launched a b\n"+onBaton)
	u.with(`GOFLAGS="-exec=./launch c"`).baton("run", ".").want(0, "launched c\n"+onBaton)

	u.write("bin/go_windows_arm64_exec", "#!/bin/sh\nhead -c 2 \"$1\"\n")
	u.with("GOOS=windows", "GOARCH=arm64", "PATH="+u.path("bin")+":"+os.Getenv("PATH")).baton("run", ".").want(0, "MZ")
}

func TestCacheSurvivesAKill(t *testing.T) {
	u := newUser(t).with("BATON_CACHE=cache")
	wantEnd(t, u.startUntil("preparing", "run", ".", "wait"), syscall.SIGKILL, "signal: killed")
	u.baton("run", ".").want(0, onBaton)
}
