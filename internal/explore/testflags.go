package explore

import (
	"regexp"
	"strings"
	"time"
)

// testFlags are the flags that go test passes to a test binary.
type testFlags struct {
	common  []string // for every worker
	listing []string // only for the one that lists the tests
	last    []string // only for the last, which writes the files that they name

	run      string
	timeout  time.Duration
	verbose  bool
	framed   bool // for test2json
	failFast bool
	lists    bool // the user wants only the names
}

func sortTestFlags(args []string) (f testFlags) {
	for _, arg := range args {
		name, value, _ := strings.Cut(strings.TrimPrefix(arg, "-test."), "=")
		switch {
		case !strings.HasPrefix(arg, "-test."):
		case name == "timeout":
			f.timeout, _ = time.ParseDuration(value) // go test has checked it
			continue
		case name == "count" || name == "cpu" || name == "testlogfile":
			continue
		case name == "shuffle" || name == "list":
			f.listing, f.lists = append(f.listing, arg), f.lists || name == "list" && value != ""
			continue
		case name == "coverprofile":
			f.last = append(f.last, arg)
			continue
		case name == "v":
			f.verbose, f.framed = value != "false", value == "test2json"
		case name == "run":
			f.run = value
		case name == "failfast":
			f.failFast = value != "false"
		}
		f.common = append(f.common, arg)
	}
	return f
}

var flagError = regexp.MustCompile(`(?ms)^(flag provided but not defined: \S+\n)Usage of .*`)

// shortenFlagError replaces the usage that a test binary prints for an unknown flag, as
// that has none of baton's flags.
func shortenFlagError(output string) string {
	return flagError.ReplaceAllString(output, "${1}baton: neither baton, go test nor this package's tests have that flag; see 'baton help test'\n")
}
