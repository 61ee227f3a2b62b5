package report

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton/baton/bench/internal/runner"
	"github.com/baton/baton/bench/internal/suite"
	"github.com/baton/baton/bench/internal/trial"
)

func samples(figures ...float64) []trial.Sample {
	var list []trial.Sample
	for _, f := range figures {
		list = append(list, trial.Sample{Figure: f})
	}
	return list
}

// spawnResult has the command at 2×, 5× and 6× stock, and the library at 4×
// stock but only level with pond.
func spawnResult() runner.Result {
	row := suite.Row{
		Name:   "spawn",
		Sides:  []suite.Side{suite.Stock, suite.Command, suite.Library, suite.Pond},
		Target: suite.Target{Ratio: 4, Rival: suite.Pond, RivalRatio: 1.5},
	}
	return runner.Result{
		Case: runner.Case{Row: row, Procs: suite.TargetProcs, Scale: 1},
		Samples: map[suite.Side][]trial.Sample{
			suite.Stock:   samples(40, 100, 60),
			suite.Command: samples(20, 20, 10),
			suite.Library: samples(10, 25, 15),
			suite.Pond:    samples(10, 25, 15),
		},
	}
}

func TestRatiosPairSamplesByRound(t *testing.T) {
	if got, _ := advantage(spawnResult(), suite.Command, suite.Stock); got != (ratio{5, 2, 6}) {
		t.Errorf("got %+v, want median 5 in 2 to 6", got)
	}
}

func TestVerdict(t *testing.T) {
	for _, test := range []struct {
		name   string
		side   suite.Side
		change func(*runner.Result)
		want   string
	}{
		{"ratio met", suite.Command, func(*runner.Result) {}, "yes"},
		{"ratio missed", suite.Command, func(r *runner.Result) { r.Target.Ratio = 5.1 }, "NO"},
		{"rival not beaten", suite.Library, func(*runner.Result) {}, "NO"},
		{"peers have no target", suite.Pond, func(*runner.Result) {}, ""},
		{"other Ps are not judged", suite.Command, func(r *runner.Result) { r.Procs = 8 }, ""},
		{"stock not measured", suite.Command, func(r *runner.Result) { delete(r.Samples, suite.Stock) }, ""},
		{"over a bound", suite.Command, func(r *runner.Result) { r.Target = suite.Target{AtMost: 19} }, "NO"},
		{"under a bound", suite.Command, func(r *runner.Result) { r.Target = suite.Target{AtLeast: 21} }, "NO"},
	} {
		r := spawnResult()
		test.change(&r)
		if _, got := verdict(r, test.side); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestMarkdownShowsRatiosAndFailures(t *testing.T) {
	r := spawnResult()
	r.Errors = map[suite.Side]error{suite.Pond: errors.New("wrong result")}
	got := Markdown([]runner.Result{r})
	for _, want := range []string{"| command | 20 ms | 5× | 2–6 |", "| pond | failed |"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in\n%s", want, got)
		}
	}
}

func TestChartNamesRowsAndSides(t *testing.T) {
	path := filepath.Join(t.TempDir(), "chart.svg")
	if err := Chart(path, []runner.Result{spawnResult()}); err != nil {
		t.Fatal(err)
	}
	svg, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"<svg", ">spawn<", ">command<", ">library<"} {
		if !strings.Contains(string(svg), want) {
			t.Errorf("no %q in the chart", want)
		}
	}
}
