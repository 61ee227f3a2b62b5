package view

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/record"
)

// A traceEvent is an entry in the Trace Event Format, which Perfetto opens.
type traceEvent struct {
	Name     string            `json:"name"`
	Phase    string            `json:"ph"`
	Time     float64           `json:"ts"`
	Duration *float64          `json:"dur,omitempty"` // Perfetto drops a slice that has none, so zero is written
	Process  int               `json:"pid"`
	Thread   uint16            `json:"tid"`
	Args     map[string]string `json:"args,omitempty"`
}

// Perfetto writes r with a track for each P: a slice for each turn of a G, and a mark for
// every other event.
func Perfetto(out io.Writer, r *record.Recording) error {
	w, n := bufio.NewWriter(out), newNarrator(r)
	encoder, separator := json.NewEncoder(w), "["
	var err error
	put := func(t traceEvent, e event.Event) {
		t.Time, t.Process, t.Thread = float64(e.Time)/1000, 1, e.P+1
		_, _ = w.WriteString(separator) // Flush reports any error
		err, separator = cmp.Or(err, encoder.Encode(t)), ","
	}
	put(traceEvent{Name: "process_name", Phase: "M", Args: map[string]string{"name": "baton"}}, event.Event{})
	turns, named, last := map[uint16]event.Event{}, map[uint16]bool{}, int64(0)
	endTurn := func(p uint16) {
		if began, ok := turns[p]; ok {
			put(traceEvent{Name: n.g(began.G), Phase: "X", Duration: new(float64(last-began.Time) / 1000)}, began)
			delete(turns, p)
		}
	}
	for e := range r.Events() {
		if last = e.Time; !named[e.P] {
			named[e.P] = true
			track := n.fill("p", e)
			if e.P == event.NoP {
				track = "no P"
			}
			put(traceEvent{Name: "thread_name", Phase: "M", Args: map[string]string{"name": track}}, e)
		}
		if e.Kind == event.Ran || turns[e.P].G == e.G && e.Kind >= event.Parked && e.Kind <= event.Ended && e.Kind != event.Readied {
			endTurn(e.P)
		}
		if e.Kind == event.Ran {
			turns[e.P] = e
		} else {
			put(traceEvent{Name: n.sentence(e), Phase: "i", Args: map[string]string{"at": n.site(e.Site)}}, e)
		}
	}
	for _, p := range slices.Sorted(maps.Keys(turns)) {
		endTurn(p)
	}
	_, _ = w.WriteString("]\n")
	return cmp.Or(r.Err(), err, w.Flush())
}
