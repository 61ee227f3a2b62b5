// Bench measures baton beside stock Go and its peers. README.md describes the
// method and the flags.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/spf13/pflag"

	"github.com/baton/baton/bench/internal/report"
	"github.com/baton/baton/bench/internal/runner"
	"github.com/baton/baton/bench/internal/suite"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil && !errors.Is(err, pflag.ErrHelp) {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	o, err := parseOptions(args)
	if err != nil {
		return err
	}
	if o.list {
		for _, row := range o.rows {
			fmt.Printf("%-26s%v\n", row.Name, row.Sides)
		}
		return nil
	}
	o.sides = slices.DeleteFunc(o.sides, func(side suite.Side) bool {
		missing := !runner.Available(ctx, side)
		if missing {
			log.Printf("leaving out the %s side, which needs cgo", side)
		}
		return missing
	})
	cases := runner.Plan(o.rows, o.sides, o.procs, o.scales)
	if len(cases) == 0 {
		return errors.New("none of these rows runs on these sides; --list shows which do")
	}
	if o.bin, err = filepath.Abs(o.bin); err != nil {
		return err
	}
	if err := runner.Build(ctx, o.bin, o.sides); err != nil || o.buildOnly {
		return err
	}
	results, failures := measure(ctx, o, cases)
	return errors.Join(failures, publish(o, results))
}

// measure carries on past a failure, and returns what it has if interrupted.
func measure(ctx context.Context, o options, cases []runner.Case) ([]runner.Result, error) {
	r := runner.Runner{Dir: o.bin, Timeout: o.timeout}
	var results []runner.Result
	failed := 0
	for i, c := range cases {
		log.Printf("%d/%d %s, %d Ps, size ×%v", i+1, len(cases), c.Name, c.Procs, c.Scale)
		result := r.Run(ctx, c, o.roundsAt(c.Scale))
		if ctx.Err() != nil {
			return results, errors.New("interrupted")
		}
		for _, err := range result.Errors {
			log.Print(err)
			failed++
		}
		results = append(results, result)
	}
	if failed > 0 {
		return results, fmt.Errorf("measurements that failed: %d", failed)
	}
	return results, nil
}

func publish(o options, results []runner.Result) error {
	machine := fmt.Sprintf("%s, %s/%s, %d CPUs", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	fmt.Printf("%s\n%s\n", machine, report.Text(results))
	if o.markdown != "" {
		page := fmt.Sprintf("%s\n\n%s\n", machine, report.Markdown(results))
		if err := os.WriteFile(o.markdown, []byte(page), 0o666); err != nil {
			return err
		}
	}
	if o.chart == "" {
		return nil
	}
	scale := o.scales[len(o.scales)-1]
	return report.Chart(o.chart, slices.DeleteFunc(results, func(r runner.Result) bool {
		return r.Procs != suite.TargetProcs || r.Scale != scale && !r.Fixed
	}))
}
