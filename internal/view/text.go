package view

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/record"
)

// Each list of the summary has at most so many lines.
const listLength = 10

// A summary keeps something for each G that has not ended, and each object that was waited on.
type summary struct {
	*narrator
	runnable map[uint32]int64         // since when
	waiting  map[uint32]event.Event   // what began the wait
	joined   map[uint32][]event.Event // the other channels, if that is a select's
	delays   []delay
	waits    map[int]*contention // by number
	step     int
	end      int64
}

type delay struct {
	length int64
	step   int
	g      uint32
}

type contention struct {
	name, site  string
	count, time int64
	selects     int64 // of those waits, which count in full for their other channels too
}

func newSummary(r *record.Recording) *summary {
	return &summary{
		narrator: newNarrator(r), runnable: map[uint32]int64{}, waiting: map[uint32]event.Event{},
		joined: map[uint32][]event.Event{}, waits: map[int]*contention{},
	}
}

// Text writes the steps of r, if asked to, and then a summary.
func Text(out io.Writer, r *record.Recording, steps bool) error {
	w := bufio.NewWriter(out)
	s, skipped := newSummary(r), prelude(r)
	if steps && skipped > 0 {
		_, _ = fmt.Fprintf(w, "The test starts at step %d. The page has the steps before that.\n", skipped+1) // Flush reports it
	}
	for e := range r.Events() {
		if s.add(e); steps && s.step > skipped {
			if _, err := fmt.Fprintf(w, "%7d %12.3fµs  %-70s %s\n", s.step, float64(e.Time)/1000, s.sentence(e), s.site(e.Site)); err != nil {
				return err
			}
		}
	}
	_, err := io.WriteString(w, s.conclude())
	return cmp.Or(r.Err(), err, w.Flush())
}

func (s *summary) add(e event.Event) {
	s.step, s.end = s.step+1, e.Time
	s.objectNumber(e)
	began, waits := s.waiting[e.G]
	switch _, runnable := s.runnable[e.G]; {
	case e.Kind == event.Queued && !runnable:
		s.runnable[e.G] = e.Time
		s.endWait(e.G)
	case e.Kind == event.Ran && runnable:
		s.addDelay(delay{e.Time - s.runnable[e.G], s.step, e.G})
		fallthrough
	case e.Kind == event.Ran || e.Kind == event.Ended || e.Kind == event.HandedOff && e.Detail == event.StartedPlain:
		delete(s.runnable, e.G)
		s.endWait(e.G)
	case e.Kind == event.Readied || e.Kind == event.Withdrew:
		s.endWait(e.G)
	case joinsChannel(e) && joinsChannel(began) && e.G != 0 && e.Site == began.Site: // G 0 is many goroutines
		s.joined[e.G] = append(s.joined[e.G], e)
	case e.Kind == event.Contended || joinsChannel(e):
		s.endWait(e.G)
		s.waiting[e.G] = e
	case (e.Kind == event.Parked || e.Kind == event.HandedOff && e.Detail == event.BlockedOutside) && !waits:
		s.waiting[e.G] = e
	case waits && e.Kind >= event.Sent: // it was readied before it could park
		s.endWait(e.G)
	}
}

func joinsChannel(e event.Event) bool {
	return (e.Kind == event.Sent || e.Kind == event.Received) && e.Detail == event.Waits
}

func (s *summary) addDelay(d delay) {
	if len(s.delays) < listLength || d.length > s.delays[listLength-1].length {
		at, _ := slices.BinarySearchFunc(s.delays, d, func(a, b delay) int { return cmp.Compare(b.length, a.length) })
		s.delays = slices.Insert(s.delays[:min(len(s.delays), listLength-1)], at, d)
	}
}

func (s *summary) endWait(g uint32) {
	began, waits := s.waiting[g]
	if delete(s.waiting, g); !waits || began.Kind < event.Sent {
		return
	}
	if len(s.joined[g]) == 0 {
		s.charge(began)
		return
	}
	for _, e := range s.selected(g, began) {
		s.charge(e).selects++
	}
	delete(s.joined, g)
}

// selected returns an event for each channel of the select that g waits in.
func (s *summary) selected(g uint32, began event.Event) []event.Event {
	all := append([]event.Event{began}, s.joined[g]...)
	slices.SortStableFunc(all, func(a, b event.Event) int { return s.objectNumber(a) - s.objectNumber(b) })
	return slices.CompactFunc(all, func(a, b event.Event) bool { return a.Object == b.Object })
}

// charge counts a wait that ends now against its object.
func (s *summary) charge(began event.Event) *contention {
	c := s.waits[s.objectNumber(began)]
	if c == nil {
		if len(s.waits) == mostObjects/4 { // keep the worse half
			least := s.contended()[len(s.waits)/2].time
			maps.DeleteFunc(s.waits, func(_ int, c *contention) bool { return c.time <= least })
		}
		c = &contention{name: s.object(began), site: s.site(began.Site)}
		s.waits[s.objectNumber(began)] = c
	}
	c.count, c.time = c.count+1, c.time+s.end-began.Time
	return c
}

func (s *summary) contended() []*contention {
	return slices.SortedFunc(maps.Values(s.waits), func(a, b *contention) int { return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(a.name, b.name)) })
}

// conclude ends the waits that are left, and returns the summary's text.
func (s *summary) conclude() string {
	text := fmt.Sprintf("\n%d steps in %v.\n", s.step, time.Duration(s.end))
	if s.CutShort {
		text += "The file is cut short; these are the steps before the cut.\n"
	}
	if s.Note.Finding != "" {
		text += "\n" + printable(s.Note.Finding)
	}
	var blocked []string
	for _, g := range slices.Sorted(maps.Keys(s.waiting)) {
		if began := s.waiting[g]; len(blocked) < listLength {
			blocked = append(blocked, fmt.Sprintf("for %v: %s %s", time.Duration(s.end-began.Time), s.describeWait(began), s.site(began.Site)))
		}
	}
	if len(s.waiting) > listLength {
		blocked = append(blocked, fmt.Sprintf("and %d more", len(s.waiting)-listLength))
	}
	for g := range s.waiting {
		s.endWait(g)
	}
	var delays, contended []string
	for _, d := range s.delays {
		delays = append(delays, fmt.Sprintf("%v for %s, until step %d", time.Duration(d.length), s.g(d.g), d.step))
	}
	for _, c := range s.contended()[:min(len(s.waits), listLength)] {
		var shared string
		if c.selects > 0 {
			shared = fmt.Sprintf(" (%d in selects, and so counted for other channels too)", c.selects)
		}
		contended = append(contended, fmt.Sprintf("%s: %v in all, waits: %d%s, the first at %s", c.name, time.Duration(c.time), c.count, shared, c.site))
	}
	return text + list("Longest scheduling delays", delays) + list("Most contended channels and locks", contended) + list("Still blocked at the end", blocked)
}

func (s *summary) describeWait(began event.Event) string {
	if len(s.joined[began.G]) == 0 {
		return s.sentence(began)
	}
	var names []string
	for _, e := range s.selected(began.G, began) {
		names = append(names, s.object(e))
	}
	if len(names) > listLength {
		names = append(names[:listLength], "others")
	}
	return capital(s.g(began.G)) + " waits in a select on " + strings.Join(names, ", ") + "."
}

func list(title string, lines []string) string {
	if len(lines) == 0 {
		lines = []string{"none"}
	}
	text := "\n" + title + ":\n"
	for _, line := range lines {
		text += "  " + line + "\n"
	}
	return text
}
