package report

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/baton/baton/bench/internal/runner"
	"github.com/baton/baton/bench/internal/suite"
)

// Chart draws baton's advantage over stock Go on the timed rows of results that
// have a target. The extension of path picks the format, such as .svg or .png.
func Chart(path string, results []runner.Result) error {
	results = slices.DeleteFunc(slices.Clone(results), func(r runner.Result) bool {
		return r.Metric != suite.Time || r.Target.Ratio == 0 || len(r.Samples[suite.Stock]) == 0
	})
	if len(results) == 0 {
		return errors.New("nothing to chart: it takes a timed row with a target, measured on stock Go")
	}
	slices.Reverse(results) // the axis runs upwards

	p := plot.New()
	p.Title.Text = fmt.Sprintf("baton beside stock Go, GOMAXPROCS=%d", results[0].Procs)
	p.X.Label.Text = "Stock Go's time over baton's: median and range of rounds"
	p.X.Scale = plot.LogScale{}
	p.X.Tick.Marker = plot.TickerFunc(doublings)
	p.Add(plotter.NewGrid())

	names := make([]string, len(results))
	targets := make(plotter.XYs, len(results))
	for i, r := range results {
		names[i], targets[i] = r.Name, plotter.XY{X: r.Target.Ratio, Y: float64(i)}
	}
	p.NominalY(names...)
	// The colours stay apart under common forms of colour blindness.
	err := errors.Join(
		addMarks(p, "target", targets, draw.CrossGlyph{}, color.Black),
		addSide(p, results, suite.Command, 0.17, color.RGBA{R: 0x00, G: 0x72, B: 0xb2, A: 0xff}),
		addSide(p, results, suite.Library, -0.17, color.RGBA{R: 0xe6, G: 0x9f, B: 0x00, A: 0xff}),
	)
	if err != nil {
		return err
	}
	p.X.Min, p.X.Max = min(p.X.Min, 0.5)/1.1, max(p.X.Max, 2)*1.1
	p.Y.Min, p.Y.Max = -1, float64(len(results))
	return p.Save(7*vg.Inch, vg.Inch+vg.Length(len(results))*16, path)
}

// ranges is a series of points with horizontal error bars.
type ranges struct {
	plotter.XYs
	plotter.XErrors
}

// addSide plots side's ratios, shifted off each row's line by offset.
func addSide(p *plot.Plot, results []runner.Result, side suite.Side, offset float64, c color.Color) error {
	var series ranges
	for i, r := range results {
		if x, ok := advantage(r, side, suite.Stock); ok {
			series.XYs = append(series.XYs, plotter.XY{X: x.median, Y: float64(i) + offset})
			series.XErrors = append(series.XErrors, plotter.XErrors{{Low: x.median - x.least, High: x.most - x.median}}...)
		}
	}
	if len(series.XYs) == 0 {
		return nil
	}
	bars, err := plotter.NewXErrorBars(series)
	if err != nil {
		return err
	}
	bars.Color, bars.CapWidth = c, 0
	p.Add(bars)
	return addMarks(p, string(side), series.XYs, draw.CircleGlyph{}, c)
}

func addMarks(p *plot.Plot, name string, points plotter.XYs, shape draw.GlyphDrawer, c color.Color) error {
	marks, err := plotter.NewScatter(points)
	if err != nil {
		return err
	}
	marks.GlyphStyle = draw.GlyphStyle{Shape: shape, Color: c, Radius: 3}
	p.Add(marks)
	p.Legend.Add(name, marks)
	return nil
}

// doublings puts a tick at each power of two.
func doublings(least, most float64) []plot.Tick {
	var ticks []plot.Tick
	for x := 1.0 / 64; x <= most; x *= 2 {
		if x >= least {
			ticks = append(ticks, plot.Tick{Value: x, Label: number(x) + "×"})
		}
	}
	return ticks
}
