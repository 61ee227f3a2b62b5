package runner

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/baton/baton/bench/internal/suite"
)

const tiny = 0.01

// TestEveryRowOnEverySide relies on the workers, which fail on a wrong result.
func TestEveryRowOnEverySide(t *testing.T) {
	r := Runner{Dir: t.TempDir(), Timeout: time.Minute}
	for _, side := range suite.Sides {
		t.Run(string(side), func(t *testing.T) {
			if !Available(t.Context(), side) {
				t.Skip("needs cgo")
			}
			sides := []suite.Side{side}
			if err := Build(t.Context(), r.Dir, sides); err != nil {
				t.Fatal(err)
			}
			cases := Plan(suite.Rows(), sides, []int{2}, []float64{tiny})
			if len(cases) == 0 {
				t.Fatal("no row uses this side")
			}
			for _, c := range cases {
				t.Run(c.Name, func(t *testing.T) {
					if err := r.Run(t.Context(), c, 1).Errors[side]; err != nil {
						t.Error(err)
					}
				})
			}
		})
	}
}

// TestCommandSideRunsOnBaton guards against comparing stock Go with itself.
func TestCommandSideRunsOnBaton(t *testing.T) {
	r := Runner{Dir: t.TempDir(), Timeout: time.Minute}
	sides := []suite.Side{suite.Command}
	if err := Build(t.Context(), r.Dir, sides); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(r.Dir, "stats.json")
	t.Setenv("BATON_STATS", path)
	spawn := Plan(suite.Rows(), sides, []int{2}, []float64{tiny})[0]
	if err := r.Run(t.Context(), spawn, 1).Errors[suite.Command]; err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var stats struct{ Spawned float64 }
	if err := json.Unmarshal(data, &stats); err != nil {
		t.Fatal(err)
	}
	if want := float64(spawn.N) * tiny; stats.Spawned < want {
		t.Errorf("baton spawned %v Gs, want at least %v", stats.Spawned, want)
	}
}
