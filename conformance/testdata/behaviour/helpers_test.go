package behaviour

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Error(err)
		runtime.Goexit()
	}
}

func team(n int, member func(id int)) {
	var wg sync.WaitGroup
	for id := range n {
		wg.Go(func() { member(id) })
	}
	wg.Wait()
}

// eventually returns once holds does. If it never does, the test's timeout ends it.
func eventually(holds func() bool) {
	for !holds() {
		time.Sleep(time.Millisecond)
	}
}

// stacks returns the tracebacks of the goroutines that have all the given parts.
func stacks(parts ...string) (found []string) {
	dump := make([]byte, 1<<22)
	return records(string(dump[:runtime.Stack(dump, true)]), parts...)
}

func records(text string, parts ...string) (found []string) {
	for record := range strings.SplitSeq(text, "\n\n") {
		if !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(record, part) }) {
			found = append(found, record)
		}
	}
	return found
}

// echo returns a channel that answers each value with the next number.
func echo(t *testing.T) chan int {
	c := make(chan int)
	go func() {
		for v := range c {
			c <- v + 1
		}
	}()
	t.Cleanup(func() { close(c) })
	return c
}

func ask(t *testing.T, echo chan int, v int) {
	echo <- v
	if got := <-echo; got != v+1 {
		t.Errorf("the answer to %d is %d", v, got)
	}
}
