package explore

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// These mark a test's own part of a worker's output.
const outputBegins, outputEnds = "\x00baton begins\n", "\x00baton ends\n"

// A testResult is what a test binary would print for one test, with baton's words added.
type testResult struct {
	name   string
	flags  testFlags
	output string // of a worker
	word   string // PASS, FAIL or SKIP; if empty, the worker's
	took   time.Duration
	text   string // baton's
}

func (r testResult) String() string {
	setUp, own, begun := strings.Cut(r.output, outputBegins)
	if !begun {
		own = setUp
	}
	own, afterwards, _ := strings.Cut(own, outputEnds)
	before, after := own, ""
	resultLine := regexp.MustCompile(`(?m)\x16?--- (PASS|FAIL|SKIP): ` + regexp.QuoteMeta(r.name) + ` \([0-9.]+s\)\n`)
	word := "PASS"
	if at := resultLine.FindStringSubmatchIndex(own); at != nil {
		before, word, after = own[:at[0]], own[at[2]:at[3]], own[at[1]:]
	}
	if r.word == "FAIL" && word != "FAIL" && !strings.HasPrefix(strings.TrimPrefix(afterwards, "\x16"), "PASS") {
		after += regexp.MustCompile(`(?m)^\x16?(PASS|FAIL)\n`).ReplaceAllString(afterwards, "")
	}
	if r.word != "" {
		word = r.word
	}
	frame := map[bool]string{true: "\x16"}[r.flags.framed]
	result := fmt.Sprintf("%s--- %s: %s (%.2fs)\n", frame, word, r.name, r.took.Seconds())
	var parts []string
	switch {
	case r.flags.verbose:
		if !strings.Contains(before, "=== RUN") {
			before = frame + "=== RUN   " + r.name + "\n" + before
		}
		if r.flags.framed { // whatever follows a result would belong to no test
			before, after = before+after+frame+"=== NAME  "+r.name+"\n", ""
		} else if word == "FAIL" {
			return wholeLines(before, result, after, indent(r.text))
		}
		parts = []string{before, indent(r.text), result, after}
	case word == "FAIL":
		parts = []string{before, result, after, indent(r.text)}
	default:
		parts = []string{before}
	}
	return wholeLines(parts...)
}

func wholeLines(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(s string) bool { return s == "" })
	for i, part := range parts {
		parts[i] = strings.TrimSuffix(part, "\n") + "\n"
	}
	return strings.Join(parts, "")
}

func indent(text string) string { return regexp.MustCompile(`(?m)^.`).ReplaceAllString(text, "    $0") }
