//go:build batonruntime

package testing

import (
	"runtime"
	"time"
)

// batonNarrow drops what a worker's plan leaves to other workers.
func (m *M) batonNarrow() {
	if mode, _ := runtime.BatonPlan(); mode == "list" || mode == "test" {
		m.examples, m.fuzzTargets = nil, nil
	}
}

// batonRunTests stands in for runTests.
func batonRunTests(module, pkg string, matchString func(pat, str string) (bool, error), tests []InternalTest, deadline time.Time) (ran, ok bool) {
	mode, name := runtime.BatonPlan()
	switch mode {
	case "":
		return runTests(module, pkg, matchString, tests, deadline)
	case "rest": // name is set if any test has run
		return name != "", true
	}
	matcher := newMatcher(matchString, *match, "-test.run", *skip)
	for i, test := range tests {
		switch _, selected, _ := matcher.fullName(nil, test.Name); {
		case !selected:
		case mode == "list":
			runtime.BatonReportTest(pkg, test.Name)
		case name == test.Name || name == "":
			return true, runtime.BatonRun(func() bool {
				_, ok := runTests(module, pkg, matchString, tests[i:i+1], time.Time{})
				return ok
			})
		}
	}
	runtime.BatonReport()
	return true, true
}
