package explore

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/strategy"
)

// An outcome is how a run ended.
type outcome string

// The worker reports all but the last three.
const (
	passed     outcome = "ok"
	failed     outcome = "fail"
	panicked   outcome = "panic"
	raced      outcome = "race"
	deadlocked outcome = "deadlock"
	hung       outcome = "hang"
	livelocked outcome = "livelock"
	exited     outcome = "exit"
	crashed    outcome = "crash" // the worker left no report
	leaked     outcome = "leak"
	timedOut   outcome = "timeout"
)

// A report is what a worker did.
type report struct {
	complete bool
	pkg      string
	tests    []string
	runs     []*run

	// Of an exhaustive search.
	more, pruned bool
	path         []uint32

	output string
	exit   error // nil if its status was zero
}

// A run is one schedule.
type run struct {
	token   Token
	outcome outcome
	cause   string // why it may not be repeatable
	fresh   bool   // it was the first in its process
	output  string // of that process

	steps, decisions, draws, preemptions int
	hash                                 int64
	returned                             bool // the test or main had
	spun                                 bool // a G was taken for a spinner
	cutOff                               bool // the program ended before its leaks could be judged

	leaks      map[position]bool // by go statement: whether that is sure
	deviations []strategy.Deviation

	// Of a traced run.
	marks      []byte
	trail      []*step
	holds      []*hold
	goroutines []*goroutine
}

type position struct {
	file string
	line int
}

func (p position) compare(q position) int { return cmp.Or(cmp.Compare(p.file, q.file), p.line-q.line) }

type frame struct {
	function string
	position
}

// Gs count up from one, which is the main goroutine. Those older than the run are negative.
type step struct {
	number, g               int
	goid                    uint32 // its name in a recording
	op                      event.Op
	object                  int64
	preempts, blocks, exits bool
	jump                    time.Duration // of the clock, after it
	stack                   []frame
}

type hold struct {
	g      int
	op     event.Op
	object int64
	stack  []frame
}

// A goroutine is one that had not ended when the run did.
type goroutine struct {
	state             string // its wait reason, as in a traceback
	birthplace        position
	number            int
	op                event.Op
	object            int64
	leaked            bool
	stack, born, made []frame // made is of the channel that it waits on
}

// fields reads the words of a line in turn. Those that are missing are zero.
type fields struct {
	words []string
	err   error
}

func (f *fields) word() (w string) {
	if len(f.words) > 0 {
		w, f.words = f.words[0], f.words[1:]
	}
	return w
}

func (f *fields) int64() int64 {
	n, err := strconv.ParseInt(f.word(), 10, 64)
	if err != nil {
		f.err = err
	}
	return n
}

func (f *fields) int() int           { return int(f.int64()) }
func (f *fields) bool() bool         { return f.int64() != 0 }
func (f *fields) position() position { return position{f.word(), f.int()} }
func (f *fields) frame() frame       { return frame{f.word(), f.position()} }

func parseReport(text string, first Token) (*report, error) {
	rep := new(report)
	if !strings.HasSuffix(text, "end") {
		return rep, nil
	}
	r, stack, g := new(run), new([]frame), new(goroutine)
	for line := range strings.SplitSeq(text, "\n") {
		f := &fields{words: strings.Split(line, "\t")}
		switch f.word() {
		case "end":
			rep.complete = true
		case "test":
			rep.pkg, rep.tests = f.word(), append(rep.tests, f.word())
		case "run":
			r = &run{token: first, outcome: outcome(f.word()), cause: f.word(), fresh: len(rep.runs) == 0}
			r.token.Seed, r.steps, r.decisions, r.draws, r.preemptions, r.hash, r.returned = uint64(f.int64()), f.int(), f.int(), f.int(), f.int(), f.int64(), f.bool()
			r.spun, r.cutOff = f.bool(), f.bool()
			rep.runs = append(rep.runs, r)
		case "leak":
			if r.leaks == nil {
				r.leaks = map[position]bool{}
			}
			at := f.position()
			r.leaks[at] = f.bool() || r.leaks[at]
		case "deviation":
			r.deviations = append(r.deviations, strategy.Deviation{At: strategy.Point{Key: uint32(f.int64()), Turn: uint32(f.int64())}, Answer: uint32(f.int64())})
		case "marks":
			for len(f.words) > 0 {
				r.marks = append(r.marks, byte(f.int()))
			}
		case "step":
			s := &step{number: f.int(), g: f.int(), op: event.Op(f.int()), object: f.int64(), preempts: f.bool(), blocks: f.bool(), exits: f.bool(), jump: time.Duration(f.int64()), goid: uint32(f.int64())}
			r.trail, stack = append(r.trail, s), &s.stack
		case "hold":
			h := &hold{g: f.int(), op: event.Op(f.int()), object: f.int64()}
			r.holds, stack = append(r.holds, h), &h.stack
		case "g":
			g = &goroutine{state: f.word(), birthplace: f.position(), number: f.int(), op: event.Op(f.int()), object: f.int64(), leaked: f.bool()}
			r.goroutines, stack = append(r.goroutines, g), &g.stack
		case "frame":
			*stack = append(*stack, f.frame())
		case "born":
			g.born = append(g.born, f.frame())
		case "made":
			g.made = append(g.made, f.frame())
		case "path":
			for rep.more, rep.pruned = f.bool(), f.bool(); len(f.words) > 0; {
				rep.path = append(rep.path, uint32(f.int64()))
			}
		}
		if f.err != nil {
			return nil, fmt.Errorf("a worker's report has the line %q", line)
		}
	}
	return rep, nil
}
