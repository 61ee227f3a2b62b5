package behaviour

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"runtime"
	"testing"
	"time"
)

func connect(t *testing.T) (client, server net.Conn) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	client, err = net.Dial("tcp", listener.Addr().String())
	must(t, err)
	server, err = listener.Accept()
	must(t, err)
	t.Cleanup(func() { _, _ = client.Close(), server.Close() })
	return client, server
}

func readError(r io.Reader) error {
	_, err := r.Read(make([]byte, 1))
	return err
}

func TestNetCarriesMoreThanItsBuffers(t *testing.T) {
	sent := bytes.Repeat([]byte("0123456789abcdef"), 1<<19)
	team(4, func(int) {
		client, server := connect(t)
		go func() {
			_, err := client.Write(sent)
			must(t, errors.Join(err, client.Close()))
		}()
		if got, err := io.ReadAll(server); !bytes.Equal(got, sent) {
			t.Errorf("got %d bytes of %d, and %v", len(got), len(sent), err)
		}
	})
}

func TestNetDeadlines(t *testing.T) {
	client, server := connect(t)
	deadline := time.Now().Add(5 * time.Millisecond)
	must(t, client.SetReadDeadline(deadline))
	if err := readError(client); !errors.Is(err, os.ErrDeadlineExceeded) || time.Now().Before(deadline) {
		t.Errorf("got %v, %v after the deadline", err, time.Since(deadline))
	}

	must(t, client.SetReadDeadline(time.Now().Add(time.Hour)))
	time.AfterFunc(time.Millisecond, func() { must(t, client.SetReadDeadline(time.Unix(1, 0))) })
	if err := readError(client); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a deadline moved into the past gave %v", err)
	}

	must(t, client.SetReadDeadline(time.Now().Add(time.Millisecond)))
	must(t, client.SetReadDeadline(time.Time{}))
	time.AfterFunc(5*time.Millisecond, func() { must(t, server.Close()) })
	if err := readError(client); !errors.Is(err, io.EOF) {
		t.Errorf("a deadline that was lifted gave %v", err)
	}
}

// Each pipe takes the descriptors of one that was closed with an event or a deadline pending.
func TestNetCloseEndsAWaitAndSparesTheNextUser(t *testing.T) {
	team(4, func(int) {
		for i := range 300 {
			r, w, err := os.Pipe()
			must(t, err)
			go func() { runtime.Gosched(); must(t, r.Close()) }()
			if err := readError(r); !errors.Is(err, os.ErrClosed) {
				t.Errorf("read %d: %v", i, err)
			}
			must(t, w.SetDeadline(time.Now().Add(20*time.Microsecond)))
			must(t, w.Close())
		}
	})
}

func TestNetIsPolledBesideBusyLoops(t *testing.T) {
	client, server := connect(t)
	defer busyLoops(2 * runtime.GOMAXPROCS(0))()
	time.AfterFunc(time.Millisecond, func() { must(t, server.Close()) })
	if err := readError(client); !errors.Is(err, io.EOF) {
		t.Error(err)
	}
}
