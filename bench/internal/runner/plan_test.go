package runner

import (
	"fmt"
	"slices"
	"testing"

	"github.com/baton/baton/bench/internal/suite"
)

func TestPlanRepeatsOnlyWhatARowLeavesFree(t *testing.T) {
	stock := []suite.Side{suite.Stock}
	rows := []suite.Row{
		{Name: "free", Sides: stock},
		{Name: "one-size", Sides: stock, Fixed: true},
		{Name: "one-P", Sides: stock, Procs: 1},
		{Name: "other-side", Sides: []suite.Side{suite.Pond}},
	}
	var got []string
	for _, c := range Plan(rows, stock, []int{8, 2}, []float64{1, 10}) {
		got = append(got, fmt.Sprint(c.Name, " ", c.Procs, c.Scale))
	}
	want := []string{
		"free 8 1", "one-size 8 1", "free 8 10",
		"free 2 1", "one-size 2 1", "one-P 1 1", "free 2 10", "one-P 1 10",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
