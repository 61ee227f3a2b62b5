// Package report turns measurements into tables and a chart.
package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/montanaflynn/stats"

	"github.com/baton/baton/bench/internal/runner"
	"github.com/baton/baton/bench/internal/suite"
	"github.com/baton/baton/bench/internal/trial"
)

// ratio summarises one side's advantage over another across rounds.
type ratio struct{ median, least, most float64 }

// advantage takes a ratio within each round before summarising, so that a slow
// spell of the machine, which hits both sides, cancels out.
func advantage(r runner.Result, side, base suite.Side) (ratio, bool) {
	own, other := r.Samples[side], r.Samples[base]
	var ratios []float64
	for round := range min(len(own), len(other)) {
		if x, ok := r.Metric.Advantage(own[round].Figure, other[round].Figure); ok {
			ratios = append(ratios, x)
		}
	}
	median, err := stats.Median(ratios)
	if err != nil {
		return ratio{}, false
	}
	return ratio{median, slices.Min(ratios), slices.Max(ratios)}, true
}

// medianOf is NaN if there are no samples.
func medianOf(samples []trial.Sample, field func(trial.Sample) float64) float64 {
	values := make([]float64, len(samples))
	for i, s := range samples {
		values[i] = field(s)
	}
	median, _ := stats.Median(values)
	return median
}

func figure(s trial.Sample) float64    { return s.Figure }
func cpuMillis(s trial.Sample) float64 { return s.CPU.Seconds() * 1000 }
func peakMiB(s trial.Sample) float64   { return float64(s.PeakBytes) / (1 << 20) }

// demand is one part of a target.
type demand struct {
	text  string
	known bool // what it compares was measured
	met   bool
}

// demands lists what the row's target asks of side.
func demands(r runner.Result, side suite.Side) []demand {
	if !side.IsBaton() {
		return nil
	}
	var list []demand
	target, own := r.Target, medianOf(r.Samples[side], figure)
	if target.Ratio != 0 {
		x, ok := advantage(r, side, suite.Stock)
		list = append(list, demand{fmt.Sprintf("≥ %s×", number(target.Ratio)), ok, x.median >= target.Ratio})
	}
	if target.AtMost != 0 {
		list = append(list, demand{"≤ " + number(target.AtMost), true, own <= target.AtMost})
	}
	if target.AtLeast != 0 {
		list = append(list, demand{"≥ " + number(target.AtLeast), true, own >= target.AtLeast})
	}
	if x, ok := advantage(r, side, target.Rival); ok && side == suite.Library {
		text := fmt.Sprintf("≥ %s× %s (is %s×)", number(target.RivalRatio), target.Rival, number(x.median))
		list = append(list, demand{text, true, x.median >= target.RivalRatio})
	}
	return list
}

// number gives x to three significant digits or to the unit, whichever is finer.
func number(x float64) string {
	if x >= 100 {
		return strconv.FormatFloat(x, 'f', 0, 64)
	}
	return strconv.FormatFloat(x, 'g', 3, 64)
}
