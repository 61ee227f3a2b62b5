package main

import (
	"strings"
	"testing"
)

func TestSplitTestArgs(t *testing.T) {
	for _, c := range []struct{ line, forGo, forTests string }{
		{"-race ./a -test.v", "-race ./a -test.v", ""},
		{"./a -db x -race -update", "./a -race", "-db x -update"},
		{"./a -db=x -args -v y", "./a", "-db=x -args -v y"},
		{"./a --args -db x", "./a", "--args -db x"},
		{"-v ./a -- y -v", "-v ./a", "-- y -v"},
		{"-skip -args ./a -args y", "-skip -args ./a", "-args y"},
	} {
		forGo, forTests := splitTestArgs(strings.Fields(c.line))
		if strings.Join(forGo, " ") != c.forGo || strings.Join(forTests, " ") != c.forTests {
			t.Errorf("%s: got %q and %q", c.line, forGo, forTests)
		}
	}
}

func TestPackagesComeFirst(t *testing.T) {
	for line, refused := range map[string]bool{
		"-sead=1 ./...":            true,
		"-v -sead 1 -race a.b/...": true,
		"-update ./testdata/app":   true,
		"-v -seed 1 ./...":         false,
		"./... -dir ./...":         false,
		"-update":                  false,
		"-dir ./testdata":          false,
		"-update -coverpkg ./...":  false,
		"-update -args ./...":      false,
		"-update --args ./...":     false,
	} {
		if err := checkPackagesComeFirst(strings.Fields(line)); (err != nil) != refused {
			t.Errorf("%s: got %v", line, err)
		}
	}
}
