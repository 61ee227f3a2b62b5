package main

import (
	"bytes"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/baton/baton/internal/usertest"
)

// A terminal is a pty on which baton runs.
type terminal struct {
	*os.File
	shown bytes.Buffer
	wait  func() error
}

func onTerminal(u usertest.User, args ...string) *terminal {
	cmd := u.Command(usertest.Baton, args...)
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 100})
	usertest.Must(u.T, err)
	u.T.Cleanup(func() { file.Close() })
	return &terminal{File: file, wait: cmd.Wait}
}

// readUntil returns once text has been shown, or all writers have gone.
func (t *terminal) readUntil(text string) {
	for chunk := make([]byte, 4096); !strings.Contains(t.shown.String(), text); {
		n, err := t.Read(chunk)
		if t.shown.Write(chunk[:n]); err != nil {
			return
		}
	}
}

// finish returns all that has been shown, and how baton ended.
func (t *terminal) finish() (string, error) {
	_, _ = t.shown.ReadFrom(t.File) // a pty ends with an error
	return t.shown.String(), t.wait()
}

func newTerminalUser(t *testing.T) usertest.User {
	u := usertest.New(t, "").With("TERM=xterm", "NO_COLOR=")
	u.Write("go.mod", "module example.com/pair\ngo 1.26\n")
	u.Write("main.go", `package main

func main() {
	done := make(chan bool)
	go func() { done <- true }()
	go func() { done <- true }()
	<-done
	<-done
}`)
	u.Write("main_test.go", `package main

import (
	"os"
	"strconv"
	"testing"
)

func TestPair(*testing.T) { main() }

func TestMain(m *testing.M) {
	if _, err := os.Stat("searcher"); err != nil {
		os.WriteFile("searcher", []byte(strconv.Itoa(os.Getppid())), 0o666)
	}
	m.Run()
}`)
	return u
}

func TestColourOnlyOnATerminal(t *testing.T) {
	const escape = "\x1b["
	u := newTerminalUser(t)
	for line, want := range map[string]string{"help": "1mUsage:", "help view": "1mFlags:", "doctor": "31;1mFAIL"} {
		u, args := u.With("PATH=", "BATON_CACHE=cache"), strings.Fields(line)
		if shown, _ := onTerminal(u, args...).finish(); !strings.Contains(shown, escape+want) {
			t.Errorf("%s on a terminal shows %q", line, shown)
		}
		for _, setting := range []string{"NO_COLOR=1", "TERM=dumb"} {
			if shown, _ := onTerminal(u.With(setting), args...).finish(); shown == "" || strings.Contains(shown, escape) {
				t.Errorf("%s with %s shows %q", line, setting, shown)
			}
		}
		if o := u.Baton(args...); strings.Contains(o.Stdout+o.Stderr, escape) {
			t.Errorf("%s writes %q to a pipe", line, o.Stdout+o.Stderr)
		}
	}
}

func TestControlCEndsASearch(t *testing.T) {
	for _, command := range []string{"test", "run"} {
		term := onTerminal(newTerminalUser(t), command, "-for", "1h", ".")
		term.readUntil(" schedule")
		_, err := term.WriteString("\x03")
		usertest.Must(t, err)
		if shown, err := term.finish(); err == nil || !strings.Contains(shown, "interrupted after ") {
			t.Errorf("%s ended with %v, and showed %q", command, err, shown)
		}
	}
}

func TestUnknownFlagOfATest(t *testing.T) {
	shown, _ := onTerminal(newTerminalUser(t), "test", ".", "-schedule", "5").finish()
	if !strings.Contains(shown, "baton help test") || strings.Contains(shown, "-test.run") || !strings.Contains(shown, "\x1b[31;1mFAIL") {
		t.Errorf("want a short hint and a red FAIL, got %q", shown)
	}
}

func TestASearchWithARelativeTMPDIR(t *testing.T) {
	u := newTerminalUser(t)
	u.Write("sub/sub_test.go", "package sub\nimport \"testing\"\nfunc TestSub(*testing.T) {}")
	u.With("TMPDIR=sub").Baton("test", "./sub").Want(0, "1 test with no choices ran once")
}

// The searcher is the process that go test starts, and the parent of the workers.
func TestASearchEndsWithBaton(t *testing.T) {
	u := newTerminalUser(t)
	u.Write("first_test.go", "package main\nimport \"testing\"\nfunc TestFirst(*testing.T) {}")
	cmd := startUntil(u, "--- PASS: TestFirst", "test", "-v", "-for", "1h")
	searcher := "/proc/" + u.Read("searcher") + "/exe"
	wantEnd(t, cmd, syscall.SIGTERM, "exit status 143")
	for _, err := os.Stat(searcher); err == nil; _, err = os.Stat(searcher) {
		time.Sleep(10 * time.Millisecond)
	}
}
