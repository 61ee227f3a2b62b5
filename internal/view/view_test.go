package view

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/record"
)

// version1 is a deadlock that baton test recorded, in the first version of the format.
// Users keep recordings, so it must always open.
func version1(t testing.TB) []byte {
	file, err := os.ReadFile("testdata/version1.rec")
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func open(file []byte) (*record.Recording, error) {
	return record.Read(bytes.NewReader(file), int64(len(file)))
}

func show(t *testing.T, file []byte, write func(io.Writer, *record.Recording) error) string {
	var out strings.Builder
	r, err := open(file)
	if err == nil {
		err = write(&out, r)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func text(w io.Writer, r *record.Recording) error { return Text(w, r, true) }
func page(w io.Writer, r *record.Recording) error { return Page(w, r, "</title><img>") }

func TestText(t *testing.T) {
	got := show(t, version1(t), text)
	_, blocked, _ := strings.Cut(got, "Still blocked at the end:")
	for _, part := range []string{"The test starts G1.", "The search preempts the test.", "Longest scheduling delays:\n  ", "waits: 1, the first at faulty_test.go:"} {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
	if strings.Count(blocked, "must wait for lock") != 2 {
		t.Errorf("blocked:%s", blocked)
	}
}

func TestTheStepsBeginWithTheTest(t *testing.T) {
	var start int
	lines := strings.Split(show(t, version1(t), text), "\n")
	if _, err := fmt.Sscanf(lines[0], "The test starts at step %d.", &start); err != nil {
		t.Fatalf("%s: %v", lines[0], err)
	}
	if strings.Fields(lines[1])[0] != fmt.Sprint(start) || !strings.Contains(lines[1], "Testing starts the test.") {
		t.Errorf("after %q comes %q", lines[0], lines[1])
	}
}

func TestASelectsWaitCountsForEachOfItsChannels(t *testing.T) {
	s := newSummary(new(record.Recording))
	join := func(time int64, channels ...uint32) {
		for _, c := range channels {
			s.add(event.Event{Time: time, G: 1, Kind: event.Received, Detail: event.Waits, Object: c})
		}
		s.add(event.Event{Time: time, G: 1, Kind: event.Parked})
	}
	join(0, 1, 2, 1)
	s.add(event.Event{Time: 100, G: 1, Kind: event.Readied})
	join(100, 1)
	s.add(event.Event{Time: 120, G: 1, Kind: event.Readied})
	join(120, 2, 3)
	s.add(event.Event{Time: 123, G: 2, Kind: event.Ended})
	got := s.conclude()
	for _, part := range []string{"chan1: 120ns in all, waits: 2 (1 in selects", "chan2: 103ns in all, waits: 2 (2 in", "for 3ns: G1 waits in a select on chan2, chan3."} {
		if !strings.Contains(got, part) {
			t.Errorf("no %q in:\n%s", part, got)
		}
	}
}

func TestAFileOpensUpToAnyCut(t *testing.T) {
	file, before := version1(t), 0
	for size := len(event.Magic); size <= len(file); size++ {
		r, err := open(file[:size])
		if err != nil || r.Len < before {
			t.Fatalf("%d bytes: %v, %v", size, r, err)
		}
		before = r.Len
	}
	if got := show(t, file[:len(file)-3], text); before < 50 || !strings.Contains(got, "cut short") {
		t.Errorf("%d events:\n%s", before, got)
	}
}

func TestOtherFilesAreRefused(t *testing.T) {
	for file, want := range map[string]string{"": "not a baton recording", "package main\n\nfunc main() {}": "not a baton recording", "baton recording 2\n": "another version"} {
		if _, err := open([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", file, err)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, head := range []string{"\x01\x00\x00\x00\x01\x00\x00\x01", "\x01\x00\x00\x04\x00\x00\x00\x00"} {
		if _, err := open([]byte(event.Magic + head)); err == nil || !strings.Contains(err.Error(), "the limits are") {
			t.Errorf("%q: %v", head, err)
		}
	}
	// This has no file to read.
	if err := page(io.Discard, &record.Recording{Len: maxPageEvents + 1}); err == nil || !strings.Contains(err.Error(), "a page holds") {
		t.Errorf("too many events: %v", err)
	}
}

func TestPerfettoHasASliceForEachTurn(t *testing.T) {
	var events []traceEvent
	if err := json.Unmarshal([]byte(show(t, version1(t), Perfetto)), &events); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range events {
		if e.Phase == "X" && e.Duration != nil {
			got = append(got, fmt.Sprint(e.Name, " ", e.Time, "+", *e.Duration))
		}
	}
	if want := []string{"testing 0+0.2", "the test 0.3+0.2", "G1 0.6+0.2", "the test 0.9+0"}; !slices.Equal(got, want) {
		t.Errorf("the slices are %q, want %q", got, want)
	}
}

func TestNamesStayText(t *testing.T) {
	file := bytes.ReplaceAll(version1(t), []byte("faulty_test"), []byte("\x1b</script><"))
	file = bytes.ReplaceAll(file, []byte("\x1b</script><.go:"), []byte("faulty_test.go:")) // within the note
	if got := show(t, file, page); strings.Count(got, "</script>") != 2 || strings.Contains(got, "<img>") {
		t.Error("markup has got into the page")
	}
	if strings.Contains(show(t, file, text), "\x1b") {
		t.Error("an escape has got into the text")
	}
}

func TestNamesKeepTheirLettersAndSpaces(t *testing.T) {
	const file = "予約\u3000a\u00a0b\u200cc.go"
	n := newNarrator(&record.Recording{
		Note:  record.Note{Names: map[uint32]string{1: "élan"}},
		Sites: map[uint32]record.Site{1: {File: "/src/\u202e\u009b" + file, Line: 7}},
	})
	if got := n.sentence(event.Event{Kind: event.Ended, G: 1}); got != "Élan ends." {
		t.Errorf("the sentence is %q", got)
	}
	if got := n.site(1); got != file+":7" {
		t.Errorf("the site is %q", got)
	}
}

func FuzzRecording(f *testing.F) {
	f.Add(version1(f))
	f.Fuzz(func(t *testing.T, file []byte) {
		if _, err := open(file); err == nil {
			for _, write := range []func(io.Writer, *record.Recording) error{text, page, Perfetto} {
				show(t, file, write)
			}
		}
	})
}
