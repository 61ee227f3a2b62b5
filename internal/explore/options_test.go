package explore

import (
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

func parseOptions(t *testing.T, flags string) *Options {
	t.Helper()
	o := new(Options)
	usertest.Must(t, o.Flags().Parse(strings.Fields(flags)))
	return o
}

func TestWhichFlagsSearchAProgram(t *testing.T) {
	for flags, want := range map[string]bool{
		"-schedules 5": true, "-for 1s": true, "-strategy exhaustive": true, "-seed 7 -strategy portfolio": true,
		"-preemptions 2": true, "-shard 1/1": true, "-leaks all": true,
		"-seed 7": false, "-stall 1ms": false, "-leaks all -replay " + Token{}.String(): false,
	} {
		if got := parseOptions(t, flags).Searches(); got != want {
			t.Errorf("%s: got %v, want %v", flags, got, want)
		}
	}
}
