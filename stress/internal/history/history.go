package history

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Time is a tick of a counter that all the Gs of one run share.
type Time = int64

// Never is when an operation returns that is still blocked at the end.
const Never Time = math.MaxInt64

// A History is one run of a Program.
type History struct {
	Capacities [Chans]int
	Events     []Event
	// Rests are the ends of the Rounds, in order: times at which no G could run.
	Rests []Time
}

// An Event is one Op of one G.
type Event struct {
	G            int
	Op           Op
	Call, Return Time
	Result       Result `json:",omitzero"`
}

// A Result is how an Op ended. It is zero for a Close or a Lock that went well.
type Result struct {
	Failed bool   `json:",omitempty"` // it took the default, or did not get the lock
	Case   int    `json:",omitempty"` // the index of the one that it performed
	Value  int    `json:",omitempty"` // what it received, or the length
	Closed bool   `json:",omitempty"` // the receive's ok was false
	Panic  string `json:",omitempty"`
}

// Overlaps reports whether e and other were under way at the same time.
func (e *Event) Overlaps(other *Event) bool { return e.Call < other.Return && other.Call < e.Return }

// BlockedAt reports whether e was under way at a rest.
func (e *Event) BlockedAt(rest Time) bool { return e.Call < rest && rest < e.Return }

func (e Event) String() string {
	if e.Return == Never {
		return fmt.Sprintf("%3d..    G%d %v is blocked", e.Call, e.G, e.Op)
	}
	return fmt.Sprintf("%3d..%-3d G%d %v = %+v", e.Call, e.Return, e.G, e.Op, e.Result)
}

func (h History) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, "capacities", h.Capacities, "and rests at", h.Rests)
	for _, e := range slices.SortedFunc(slices.Values(h.Events), func(a, b Event) int { return cmp.Compare(a.Call, b.Call) }) {
		fmt.Fprintln(&text, e)
	}
	return text.String()
}
