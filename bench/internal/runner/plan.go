package runner

import (
	"slices"

	"github.com/baton/baton/bench/internal/suite"
)

// Case is a row at one size and number of Ps. Its Sides are those to measure.
type Case struct {
	suite.Row
	Procs int
	Scale float64 // multiplies the row's small size
}

// Plan lists the cases for rows, by number of Ps and then by scale. A row that
// fixes its number of Ps is not repeated for each of procs, nor one that fixes
// its size for each of scales.
func Plan(rows []suite.Row, sides []suite.Side, procs []int, scales []float64) []Case {
	var cases []Case
	for _, p := range procs {
		for _, scale := range scales {
			for _, row := range rows {
				if row.Fixed && scale != scales[0] || row.Procs != 0 && p != home(procs) {
					continue
				}
				c := Case{Row: row, Procs: p, Scale: scale}
				if row.Procs != 0 {
					c.Procs = row.Procs
				}
				if row.Fixed {
					c.Scale = min(scale, 1)
				}
				c.Sides = slices.DeleteFunc(slices.Clone(row.Sides), func(s suite.Side) bool {
					return !slices.Contains(sides, s)
				})
				if len(c.Sides) > 0 {
					cases = append(cases, c)
				}
			}
		}
	}
	return cases
}

// home picks the pass in which the rows that fix their number of Ps are run.
func home(procs []int) int {
	if slices.Contains(procs, suite.TargetProcs) {
		return suite.TargetProcs
	}
	return procs[0]
}

// Judged reports whether the row's target applies to c.
func (c Case) Judged() bool { return c.Row.Procs != 0 || c.Procs == suite.TargetProcs }
