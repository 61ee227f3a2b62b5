package main

import (
	"regexp"

	"github.com/fatih/color"
)

// These are for standard output only, as that is what package color goes by.
var (
	bold    = color.New(color.Bold).Sprint
	good    = color.New(color.FgGreen).Sprint
	warning = color.New(color.FgYellow).Sprint
	bad     = color.New(color.FgRed, color.Bold).Sprint
)

var resultStyles = []struct {
	words *regexp.Regexp
	style func(...any) string
}{
	{regexp.MustCompile(`(?m)^(ok  \t| *--- PASS:|PASS$)`), good},
	{regexp.MustCompile(`(?m)^ *--- SKIP:`), warning},
	{regexp.MustCompile(`(?m)^(FAIL\b| *--- FAIL:)`), bad},
	{regexp.MustCompile(`(?m)^ +(replay|recorded|saved):`), bold},
}

// colourResults marks the words in go test's output that a reader looks for.
func colourResults(output []byte) []byte {
	if color.NoColor {
		return output
	}
	for _, s := range resultStyles {
		output = s.words.ReplaceAllFunc(output, func(words []byte) []byte { return []byte(s.style(string(words))) })
	}
	return output
}
