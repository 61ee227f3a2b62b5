// Package view shows a recording: as text, as a web page, or in Perfetto's format.
package view

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
	"github.com/baton/baton/internal/record"
)

// sentences holds a sentence for each Kind, by Detail; the one for anyDetail serves the
// rest. The page fills them in too.
var sentences = [event.Kinds]map[int]string{
	event.Spawned: {anyDetail: "{other} starts {g}."},
	event.Queued: {
		event.RunNext:   "{g} takes the runnext slot of {p}.",
		event.Local:     "{g} joins the local queue of {p}.",
		event.Unstarted: "{g}, which has no stack yet, waits on {p}.",
		anyDetail:       "{g} joins the global queue.",
	},
	event.Ran: {anyDetail: "{p} runs {g}."},
	event.Parked: {
		int(host.Sleeping): "{g} sleeps.", int(host.Sending): "{g} parks until its value is taken.",
		int(host.Receiving): "{g} parks until a value comes.", int(host.Selecting): "{g} parks in a select.",
		int(host.SendingOnNil): "{g} parks for good, on a nil channel.", int(host.ReceivingOnNil): "{g} parks for good, on a nil channel.",
		int(host.SelectingNothing): "{g} parks for good, in an empty select.", int(host.Polling): "{g} parks on the network poller.",
		anyDetail: "{g} parks.",
	},
	event.Readied: {
		int(sched.Netpoll): "The network poller wakes {g}.", int(sched.Timer): "A timer wakes {g}.", anyDetail: "{other} wakes {g}.",
	},
	event.Yielded:   {anyDetail: "{g} gives way."},
	event.Preempted: {event.BySearch: "The search preempts {g}.", anyDetail: "{g} has outstayed its slice, and is preempted."},
	event.HandedOff: {
		event.Unstoppable:  "{g} has outstayed its slice and cannot be stopped, so {p} goes on without it.",
		event.StartedPlain: "{g} starts as a plain goroutine, as many before it have blocked.",
		anyDetail:          "{g} is blocked outside baton, as in a system call, so {p} goes to another M.",
	},
	event.Ended: {anyDetail: "{g} ends."},
	event.Stole: {anyDetail: "{p} has nothing to run, and steals {a} from {victim}."},
	event.Sent: {
		event.Direct: "{g} sends on {object} straight to {other}, which was waiting.", event.Waits: "{g} cannot send on {object} yet, and joins its senders.",
		event.FoundClosed: "{g} sends on {object}, which is closed.", anyDetail: "{g} sends into the ring of {object}, which now holds {a} of {c}.",
	},
	event.Received: {
		event.Direct: "{g} receives from {object}, and so completes the send of {other}.", event.Waits: "{g} finds nothing in {object}, and joins its receivers.",
		event.FoundClosed: "{g} finds {object} closed.", anyDetail: "{g} receives from the ring of {object}, which now holds {a} of {c}.",
	},
	event.Closed:   {anyDetail: "{g} closes {object}."},
	event.Withdrew: {anyDetail: "{g} stops waiting on {object}, as its select is over."},
	event.Locked: {
		int(event.Unlock): "{g} unlocks {object}.", int(event.RLock): "{g} read-locks {object}.", int(event.RUnlock): "{g} read-unlocks {object}.",
		anyDetail: "{g} locks {object}.",
	},
	event.Contended: {
		int(event.GroupWait): "{g} waits for the WaitGroup {object}.", int(event.CondWait): "{g} waits on the Cond {object}.",
		anyDetail: "{g} must wait for {object}.",
	},
}

const anyDetail = 256

func onChannel(e event.Event) bool { return e.Kind >= event.Sent && e.Kind <= event.Withdrew }

// A narrator names things in a recording.
type narrator struct {
	*record.Recording
	objects map[uint32]int // numbered as they appear
	named   int
}

// So many objects keep their numbers. Then all are numbered anew, to bound memory.
const mostObjects = 1 << 20

func newNarrator(r *record.Recording) *narrator {
	return &narrator{Recording: r, objects: map[uint32]int{}}
}

// prelude returns how many events come before the one that starts the test, if r is of one.
func prelude(r *record.Recording) (events int) {
	if !slices.Contains(slices.Collect(maps.Values(r.Note.Names)), record.TheTest) {
		return 0
	}
	for e := range r.Events() {
		if e.Kind == event.Spawned && r.Note.Names[e.G] == record.TheTest {
			return events
		}
		events++
	}
	return 0
}

func (n *narrator) g(number uint32) string {
	if number == 0 {
		return "a goroutine outside baton"
	}
	prefix := "G"
	if len(n.Note.Names) > 0 { // then G1 is a name, and may be another number's
		prefix = "goroutine "
	}
	return cmp.Or(printable(n.Note.Names[number]), prefix+strconv.Itoa(int(number)))
}

func (n *narrator) objectNumber(e event.Event) int {
	if e.Kind < event.Sent {
		return 0
	}
	if n.objects[e.Object] == 0 {
		if len(n.objects) == mostObjects {
			clear(n.objects)
		}
		n.named++
		n.objects[e.Object] = n.named
	}
	return n.objects[e.Object]
}

func (n *narrator) object(e event.Event) string {
	kind := "lock"
	if onChannel(e) {
		kind = "chan"
	}
	return kind + strconv.Itoa(n.objectNumber(e))
}

func (n *narrator) site(id uint32) string {
	if s, ok := n.Sites[id]; ok {
		return fmt.Sprintf("%s:%d", printable(path.Base(s.File)), s.Line)
	}
	return ""
}

func (n *narrator) sentence(e event.Event) string {
	var b strings.Builder
	rest := cmp.Or(sentences[e.Kind][int(e.Detail)], sentences[e.Kind][anyDetail])
	for rest != "" {
		var before, blank string
		before, rest, _ = strings.Cut(rest, "{")
		blank, rest, _ = strings.Cut(rest, "}")
		b.WriteString(before + n.fill(blank, e))
	}
	return capital(b.String())
}

func capital(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

func (n *narrator) fill(blank string, e event.Event) string {
	switch blank {
	case "g":
		return n.g(e.G)
	case "other":
		return n.g(e.Other)
	case "object":
		return n.object(e)
	case "p":
		return "P" + strconv.Itoa(int(e.P))
	case "victim":
		return "P" + strconv.Itoa(int(e.Other))
	case "a":
		return strconv.Itoa(int(e.A))
	case "c":
		return strconv.Itoa(int(e.C))
	}
	return ""
}

// printable drops what a terminal would take for a command, or would reorder a line for.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, s)
}
