package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/term"
)

// A console is baton's standard output and, on a terminal, a progress line below it.
type console struct {
	out  io.Writer
	live bool // standard error is a terminal that can erase a line

	mu       sync.Mutex
	shown    bool // a progress line is on the terminal
	midLine  bool // the output so far does not end a line
	throttle throttle
}

func newConsole() *console {
	return &console{out: os.Stdout, live: term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"}
}

func (c *console) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.erase()
	if len(p) == 0 {
		return 0, nil
	}
	c.midLine = p[len(p)-1] != '\n'
	if _, err := c.out.Write(colourResults(p)); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (c *console) erase() {
	if c.shown {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
	}
	c.shown = false
}

// Note prints line, unless it is empty, and takes the progress line away.
func (c *console) Note(line string) {
	if line != "" {
		line += "\n"
	}
	_, _ = io.WriteString(c, line) // go's own output fails too, and is reported
}

func (c *console) Progress(line func() string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.live && !c.midLine && c.throttle.due() {
		width, _, _ := term.GetSize(int(os.Stderr.Fd())) // zero if it has gone
		c.erase()
		fmt.Fprintf(os.Stderr, "%.*s", max(width-1, 0), line())
		c.shown = true
	}
}

type throttle struct{ next time.Time }

func (t *throttle) due() bool {
	now := time.Now()
	if now.Before(t.next) {
		return false
	}
	t.next = now.Add(100 * time.Millisecond)
	return true
}

// Each line in the named pipe of a job begins with one of these. An empty line ends the reading.
const noteMark, progressMark = "n", "p"

// listen makes a named pipe, and shows what comes through it until stop.
func (c *console) listen(path string) (stop func(), err error) {
	if err := makePipe(path); err != nil {
		return nil, err
	}
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	var reader sync.WaitGroup
	reader.Go(func() {
		for lines := bufio.NewScanner(pipe); lines.Scan() && lines.Text() != ""; {
			if note, ok := strings.CutPrefix(lines.Text(), noteMark); ok {
				c.Note(note)
			} else {
				c.Progress(func() string { return lines.Text()[1:] })
			}
		}
		c.Note("")
	})
	return func() {
		if _, err := pipe.WriteString("\n"); err == nil {
			reader.Wait()
		}
		pipe.Close()
	}, nil
}

// A remoteConsole is the other end of listen.
type remoteConsole struct {
	pipe     *os.File
	live     bool
	throttle throttle
}

func dialConsole(path string, live bool) (*remoteConsole, error) {
	pipe, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0) // which fails if baton has been killed
	return &remoteConsole{pipe: pipe, live: live}, err
}

// send cuts each line of text to what a pipe takes at once, as all packages' searches share it.
func (c *remoteConsole) send(mark, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		_, _ = fmt.Fprintf(c.pipe, "%s%.1000s\n", mark, line) // fails only if the user has ended baton
	}
}

func (c *remoteConsole) Note(line string) { c.send(noteMark, line) }

func (c *remoteConsole) Progress(line func() string) {
	if c.live && c.throttle.due() {
		c.send(progressMark, line())
	}
}

func (c *remoteConsole) close() {
	c.Note("")
	c.pipe.Close()
}
