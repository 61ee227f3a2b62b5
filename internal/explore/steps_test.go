package explore

import (
	"strings"
	"testing"
	"unicode"

	"github.com/baton/baton/internal/core/event"
)

func TestRepeatedStepsAreFolded(t *testing.T) {
	// A digit is a step on that line, a dot is one that is not shown, and > marks the next as a preemption.
	for lines, want := range map[string]string{
		"111111":    "1 a.go:1 starts … (1 row above, 5 more times, to step 6)",
		"31212121":  "1 a.go:3 starts 2 a.go:1 starts 3 a.go:2 starts … (2 rows above, 2 more times, to step 7) 8 a.go:1 starts",
		"1111.1111": "1 a.go:1 starts … (1 row above, 3 more times, to step 4) 6 a.go:1 starts … (1 row above, 3 more times, to step 9)",
		"111":       "1 a.go:1 starts 2 a.go:1 starts 3 a.go:1 starts",
		"1111>1111": "1 a.go:1 starts … (1 row above, 3 more times, to step 4) > 5 a.go:1 starts … (1 row above, 3 more times, to step 8)",
	} {
		r := new(run)
		for i, c := range lines {
			if c != '>' {
				r.steps++
			}
			if unicode.IsDigit(c) {
				stack := []frame{{"main.main", position{"a.go", int(c - '0')}}}
				r.trail = append(r.trail, &step{number: r.steps, g: 1, op: event.Start, preempts: strings.HasSuffix(lines[:i], ">"), stack: stack})
			}
		}
		e := newExplainer(r)
		e.tabulate(nil)
		_, rows, _ := strings.Cut(e.String(), "main\n")
		if got := strings.Join(strings.Fields(rows), " "); got != want {
			t.Errorf("%s: got %s, want %s", lines, got, want)
		}
	}
}
