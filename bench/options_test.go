package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/bench/internal/suite"
)

func TestOptionsNarrowTheRun(t *testing.T) {
	o, err := parseOptions(strings.Fields("-r ^ring$ -p 2 -z large -s stock,pond,library"))
	if err != nil {
		t.Fatal(err)
	}
	if len(o.rows) != 1 || !slices.Equal(o.procs, []int{2}) || !slices.Equal(o.scales, []float64{10}) ||
		!slices.Equal(o.sides, []suite.Side{suite.Stock, suite.Library}) {
		t.Errorf("got %+v", o)
	}
}

func TestBadOptionsAreExplained(t *testing.T) {
	for args, want := range map[string]string{
		"--rows (":           "--rows",
		"--rows nothing":     "no row matches",
		"--procs 0":          "--procs",
		"--rounds -1":        "--rounds",
		"--sizes huge":       "no size is named",
		"--sides tokio":      "no side is named",
		"--chart x.svg -p 1": "--chart needs",
		"ring":               "unexpected argument",
	} {
		if _, err := parseOptions(strings.Fields(args)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", args, err, want)
		}
	}
}
