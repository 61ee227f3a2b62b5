package trial

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime/pprof"
	"slices"

	"github.com/baton/baton/bench/internal/suite"
)

// Workloads is what one side implements.
type Workloads map[suite.Workload]Func

// Main is a worker's main function. It measures the row that the command line
// names and prints a [Sample]. It calls workloads once flags are parsed.
func Main(workloads func() Workloads) {
	name := flag.String("row", "", "the `name` of the row to run")
	scale := flag.Float64("scale", 1, "multiply the row's small size by `factor`")
	profile := flag.String("cpuprofile", "", "write a CPU profile to `file`")
	flag.Parse()
	if err := runRow(workloads(), *name, *scale, *profile); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runRow(workloads Workloads, name string, scale float64, profile string) (err error) {
	rows := suite.Rows()
	i := slices.IndexFunc(rows, func(r suite.Row) bool { return r.Name == name })
	if i < 0 {
		return fmt.Errorf("no row is named %q; bench --list names them", name)
	}
	row := rows[i]
	row.N = max(int(float64(row.N)*scale), 2)
	f, ok := workloads[row.Workload]
	if !ok {
		return fmt.Errorf("this side does not implement %s, which runs on %v", name, row.Sides)
	}
	if profile != "" {
		file, createErr := os.Create(profile)
		if createErr != nil {
			return createErr
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	sample, err := Measure(row, f)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(sample)
}
