package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/pflag"

	"github.com/baton/baton/bench/internal/suite"
)

// sizes gives each size as a multiple of a row's own.
var sizes = map[string]float64{"small": 1, "large": 10}

type options struct {
	rows            []suite.Row
	sides           []suite.Side
	procs           []int
	scales          []float64
	rounds          int // zero for the default
	timeout         time.Duration
	bin             string
	markdown, chart string
	list, buildOnly bool
}

func parseOptions(args []string) (options, error) {
	var o options
	var allSides []string
	for _, side := range suite.Sides {
		allSides = append(allSides, string(side))
	}
	flags := pflag.NewFlagSet("bench", pflag.ContinueOnError)
	flags.SortFlags = false
	pattern := flags.StringP("rows", "r", "", "run the rows whose names match `regexp`")
	flags.IntSliceVarP(&o.procs, "procs", "p", []int{1, 2, 8}, "values of GOMAXPROCS")
	sizeNames := flags.StringSliceP("sizes", "z", []string{"small", "large"}, "sizes; large is ten times small")
	sideNames := flags.StringSliceP("sides", "s", allSides, "sides to measure")
	flags.IntVarP(&o.rounds, "rounds", "n", 0, "measurements of each side (default 5 small, 3 large)")
	flags.DurationVar(&o.timeout, "timeout", time.Minute, "fail a measurement that takes longer")
	flags.StringVar(&o.markdown, "markdown", "", "also write the table to `file` as Markdown")
	flags.StringVar(&o.chart, "chart", "", "draw the last size at 2 Ps in `file` (.svg or .png)")
	flags.StringVar(&o.bin, "bin", "bin", "build the workers in `dir`")
	flags.BoolVar(&o.buildOnly, "build", false, "only build the workers")
	flags.BoolVar(&o.list, "list", false, "only list the rows and their sides")
	if err := flags.Parse(args); err != nil {
		return o, err
	}
	switch {
	case flags.NArg() > 0:
		return o, fmt.Errorf("unexpected argument %q; choose rows with --rows", flags.Arg(0))
	case len(o.procs) == 0 || slices.Min(o.procs) < 1:
		return o, errors.New("--procs must be at least 1")
	case o.rounds < 0:
		return o, errors.New("--rounds must be at least 1")
	case o.chart != "" && !slices.Contains(o.procs, suite.TargetProcs):
		return o, fmt.Errorf("--chart needs %d among --procs", suite.TargetProcs)
	}
	err := errors.Join(o.chooseRows(*pattern), o.chooseSides(*sideNames), o.chooseSizes(*sizeNames))
	return o, err
}

func (o *options) chooseRows(pattern string) error {
	re, err := regexp.Compile(pattern)
	if err != nil {
		return fmt.Errorf("--rows: %w", err)
	}
	o.rows = slices.DeleteFunc(suite.Rows(), func(r suite.Row) bool { return !re.MatchString(r.Name) })
	if len(o.rows) == 0 {
		return fmt.Errorf("no row matches %q; --list names them", pattern)
	}
	return nil
}

// chooseSides keeps only the sides that the chosen rows use, as the rest need
// not be built.
func (o *options) chooseSides(names []string) error {
	for _, name := range names {
		side := suite.Side(name)
		if !slices.Contains(suite.Sides, side) {
			return fmt.Errorf("no side is named %q; the sides are %v", name, suite.Sides)
		}
		if slices.ContainsFunc(o.rows, func(r suite.Row) bool { return slices.Contains(r.Sides, side) }) {
			o.sides = append(o.sides, side)
		}
	}
	return nil
}

func (o *options) chooseSizes(names []string) error {
	for _, name := range names {
		scale, ok := sizes[name]
		if !ok {
			return fmt.Errorf("no size is named %q; the sizes are small and large", name)
		}
		o.scales = append(o.scales, scale)
	}
	return nil
}

// roundsAt gives the large size fewer rounds by default: each is steadier, and
// takes ten times as long.
func (o *options) roundsAt(scale float64) int {
	switch {
	case o.rounds > 0:
		return o.rounds
	case scale > 1:
		return 3
	}
	return 5
}
