//go:build batonruntime && batonsearch

package search

import (
	"internal/strconv"
	"internal/stringslite"
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/strategy"
)

// plan is what the worker has been asked to do. Package explore describes the fields.
var plan struct {
	given, program, search, trace, wary bool
	mode, test, report                  string

	kind                 strategy.Kind
	first, stride, count uint64
	length, steps        int
	block, breakAt       int
	day, stall, deadline int64

	replay     strategy.Replay
	exhaustive strategy.Exhaustive
}

// readPlan also takes BATON_PLAN out of the environment, as subprocesses have none.
func readPlan() {
	plan.breakAt = -1
	var name string
	if name, plan.given = host.TakeEnv("BATON_PLAN"); !plan.given {
		return
	}
	for text := readFile(name); text != ""; {
		var line string
		line, text, _ = stringslite.Cut(text, "\n")
		key, value, _ := stringslite.Cut(stringslite.TrimSuffix(line, "\r"), "\t")
		setField(key, value)
	}
}

func setField(key, value string) {
	next := func() uint64 {
		var word string
		word, value, _ = stringslite.Cut(value, "\t")
		n, err := strconv.ParseUint(word, 10, 64)
		if err != nil {
			refuse("the plan's " + key + " is no number")
		}
		return n
	}
	switch key {
	case "mode":
		plan.mode, plan.program = value, value == "program"
	case "test":
		plan.test = value
	case "report":
		plan.report = value
	case "flags":
		plan.search, plan.trace, plan.wary = next() != 0, next() != 0, next() != 0
	case "seeds":
		plan.kind, plan.first, plan.stride, plan.count = strategy.Kind(next()), next(), next(), next()
	case "limits":
		plan.length, plan.steps, plan.exhaustive.Bound, plan.deadline = int(next()), int(next()), int(next()), nanotime()+int64(next())
	case "clock":
		plan.day, plan.stall = int64(next()), int64(next())
	case "block":
		plan.block = int(next())
	case "break":
		plan.breakAt = int(next())
	case "deviation":
		plan.replay.Deviations = host.Append(plan.replay.Deviations, strategy.Deviation{At: strategy.Point{Key: uint32(next()), Turn: uint32(next())}, Answer: uint32(next())})
	case "path":
		for value != "" {
			plan.exhaustive.Path = host.Append(plan.exhaustive.Path, uint32(next()))
		}
	default:
		refuse("the plan has an unknown line: " + key)
	}
}

func readFile(name string) string {
	fd := open(unsafe.StringData(name+"\x00"), _O_RDONLY|_O_CLOEXEC, 0)
	text := make([]byte, 0, 1024)
	for n := int32(1); n != 0; text = text[:len(text)+int(n)] {
		if len(text) == cap(text) {
			text = host.Resized(text, 2*len(text))
		}
		if n = read(fd, unsafe.Pointer(&text[:len(text)+1][len(text)]), int32(cap(text)-len(text))); n < 0 {
			refuse("cannot read the plan " + name)
		}
	}
	closefd(fd)
	return unsafe.String(unsafe.SliceData(text), len(text))
}

func refuse(why string) {
	print("baton: ", why, "\n")
	exit(2)
}
