package report

import (
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"

	"github.com/baton/baton/bench/internal/runner"
	"github.com/baton/baton/bench/internal/suite"
)

// Text returns results as a table for a terminal.
func Text(results []runner.Result) string { return newTable(results).Render() }

// Markdown returns results as a Markdown table.
func Markdown(results []runner.Result) string { return newTable(results).RenderMarkdown() }

func newTable(results []runner.Result) table.Writer {
	t := table.NewWriter()
	t.SetStyle(table.StyleLight)
	t.Style().Format.Header = text.FormatDefault
	t.AppendHeader(table.Row{"Row", "Ps", "N", "Side", "Median", "vs stock", "Spread", "CPU ms", "Peak MiB", "Target", "Met"})
	var columns []table.ColumnConfig
	for _, name := range []string{"Ps", "N", "Median", "vs stock", "CPU ms", "Peak MiB"} {
		columns = append(columns, table.ColumnConfig{Name: name, Align: text.AlignRight})
	}
	t.SetColumnConfigs(columns)
	for _, r := range results {
		lead := table.Row{r.Name, r.Procs, int(float64(r.N) * r.Scale)}
		for _, side := range r.Sides {
			t.AppendRow(append(lead, sideCells(r, side)...))
			lead = table.Row{"", "", ""}
		}
		t.AppendSeparator()
	}
	return t
}

func sideCells(r runner.Result, side suite.Side) table.Row {
	if r.Errors[side] != nil {
		return table.Row{side, "failed", "", "", "", "", "", ""}
	}
	var versus, spread string
	if x, ok := advantage(r, side, suite.Stock); ok && side != suite.Stock {
		versus, spread = number(x.median)+"×", number(x.least)+"–"+number(x.most)
	}
	samples := r.Samples[side]
	target, met := verdict(r, side)
	return table.Row{
		side, number(medianOf(samples, figure)) + " " + r.Metric.Unit(), versus, spread,
		number(medianOf(samples, cpuMillis)), number(medianOf(samples, peakMiB)), target, met,
	}
}

// verdict words side's target, and says whether it was met where that is known.
func verdict(r runner.Result, side suite.Side) (target, met string) {
	var texts []string
	known, missed := true, false
	for _, d := range demands(r, side) {
		texts = append(texts, d.text)
		known = known && d.known
		missed = missed || d.known && !d.met
	}
	switch {
	case len(texts) == 0 || !r.Judged():
	case missed:
		met = "NO"
	case known:
		met = "yes"
	}
	return strings.Join(texts, "; "), met
}
