package behaviour

// These pin what the poller assumes of epoll(7) and eventfd(2).

import (
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// whileWaiting calls f once a goroutine waits in the poller, below the given function.
func whileWaiting(function string, f func()) {
	go func() {
		eventually(func() bool { return len(stacks("[IO wait", function)) > 0 })
		f()
	}()
}

func TestNetHangUpsEndWaits(t *testing.T) {
	client, server := connect(t)
	whileWaiting("behaviour.readError", func() { must(t, server.(*net.TCPConn).CloseWrite()) })
	if err := readError(client); !errors.Is(err, io.EOF) {
		t.Errorf("after the peer's shutdown: %v", err)
	}

	r, w, err := os.Pipe()
	must(t, err)
	defer r.Close()
	whileWaiting("behaviour.readError", func() { must(t, w.Close()) })
	if err := readError(r); !errors.Is(err, io.EOF) { // the event is EPOLLHUP alone
		t.Errorf("a pipe with no writer: %v", err)
	}
}

func TestNetAnErrorAloneEndsAWrite(t *testing.T) {
	r, w, err := os.Pipe()
	must(t, err)
	defer w.Close()
	whileWaiting("os.(*File).Write", func() { must(t, r.Close()) })
	if _, err := w.Write(make([]byte, 4<<20)); !errors.Is(err, syscall.EPIPE) {
		t.Errorf("a full pipe with no reader: %v", err)
	}
}

func TestNetRefusesFilesThatAreAlwaysReady(t *testing.T) {
	f, err := os.Open(os.DevNull)
	must(t, err)
	defer f.Close()
	if err := f.SetDeadline(time.Now()); !errors.Is(err, os.ErrNoDeadline) {
		t.Error(err)
	}
}

// The poller sleeps until the deadline. A thread that is back from the kernel must wake it.
func TestNetAnEarlierTimerInterruptsThePoller(t *testing.T) {
	client, server := connect(t)
	must(t, client.SetDeadline(time.Now().Add(time.Hour)))
	whileWaiting("behaviour.readError", func() {
		for range 5 {
			_ = syscall.Nanosleep(&syscall.Timespec{Nsec: 3e6}, nil) // a signal may end it
			time.Sleep(time.Microsecond)
		}
		must(t, server.Close())
	})
	if err := readError(client); !errors.Is(err, io.EOF) {
		t.Error(err)
	}
}

func TestNetSubprocessesInheritNoDescriptors(t *testing.T) {
	connect(t)
	out, err := exec.Command("ls", "-l", "/proc/self/fd/").Output()
	must(t, err)
	for _, kind := range []string{"[eventpoll]", "[eventfd]", ".rec\n"} {
		if strings.Contains(string(out), kind) {
			t.Errorf("it has %q:\n%s", kind, out)
		}
	}
}
