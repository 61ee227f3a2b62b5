// Package explore searches the schedules of a test or a program, and confirms, shrinks
// and explains what it finds. It runs them in workers: processes of a binary built in
// deterministic mode, whose side is package search.
package explore

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"github.com/baton/baton/internal/core/strategy"
)

// Options are the user's choices for a search.
type Options struct {
	Seed      uint64
	Schedules int           // zero if not given
	For       time.Duration // zero if not given
	Kind      strategy.Kind
	Bound     int
	Stall     time.Duration
	Shard     int // below Shards
	Shards    int
	AllLeaks  bool
	Replay    string
	Save      bool
	Known     string // the file
	Record    string // the file
	// RecordClaim is a directory that whoever writes Record makes first.
	RecordClaim string

	// Command and Arguments are the words before and after the search's own flags, in a
	// command that repeats a finding.
	Command, Arguments []string
	// TestArguments are those that go test passes on to the tests.
	TestArguments []string
	// Dir is where the user is.
	Dir string

	tuned bool // a flag has been given that means nothing but in a search
}

const (
	defaultSchedules = 1000
	defaultTime      = 5 * time.Second
	defaultBound     = 2
)

var kinds = map[string]strategy.Kind{
	"portfolio": strategy.KindPortfolio, "pos": strategy.KindPOS, "pct": strategy.KindPCT,
	"random": strategy.KindWalk, "exhaustive": strategy.KindExhaustive,
}

// Flags returns the flags that set o, which it sets to the defaults.
func (o *Options) Flags() *flag.FlagSet {
	*o = Options{Seed: 1, Kind: strategy.KindPortfolio, Bound: defaultBound, Shards: 1}
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.Func("seed", "start from seed `N`, which may be \"random\" (default 1)", func(s string) (err error) {
		if o.Seed = rand.Uint64N(1 << 32); s != "random" {
			o.Seed, err = strconv.ParseUint(s, 10, 63)
		}
		return wanting(err == nil, "a number that is not negative, or random")
	})
	flags.Func("schedules", "try `N` schedules", func(s string) (err error) {
		o.Schedules, err = strconv.Atoi(s)
		return wanting(err == nil && o.Schedules > 0, "a positive number")
	})
	flags.Func("for", "search for this `duration`", func(s string) (err error) {
		o.For, err = time.ParseDuration(s)
		return wanting(err == nil && o.For > 0, "a positive duration, such as 30s")
	})
	flags.Func("strategy", "search by this `name`: portfolio (default), pos, pct, random or exhaustive", func(s string) error {
		var known bool
		o.Kind, known = kinds[s]
		o.tuned = true
		return wanting(known, "portfolio, pos, pct, random or exhaustive")
	})
	flags.Func("preemptions", "bound an exhaustive search to `N` preemptions (default 2)", func(s string) (err error) {
		o.Bound, err = strconv.Atoi(s)
		o.tuned = true
		return wanting(err == nil && o.Bound >= 0, "a number that is not negative")
	})
	flags.Func("stall", "let timers overtake runnable goroutines by up to this `duration`", func(s string) (err error) {
		o.Stall, err = time.ParseDuration(s)
		return wanting(err == nil && o.Stall >= 0, "a duration, such as 5ms")
	})
	flags.Func("shard", "take share `I/N` of the search; I counts from 0 or from 1", func(s string) error {
		index, total, _ := strings.Cut(s, "/")
		i, err1 := strconv.Atoi(index)
		n, err2 := strconv.Atoi(total)
		o.Shard, o.Shards, o.tuned = i%max(n, 1), n, true
		return wanting(err1 == nil && err2 == nil && 0 <= i && i <= n && n > 0, "I/N, with I from 0 to N")
	})
	flags.Func("leaks", "`which` leaks fail: those that only some schedules cause (some, the default), or all", func(s string) error {
		o.AllLeaks, o.tuned = s == "all", true
		return wanting(s == "all" || s == "some", "some or all")
	})
	flags.Func("replay", "run the one schedule that `token` stands for", func(s string) error {
		o.Replay = s
		_, err := ParseToken(s)
		return err
	})
	flags.BoolVar(&o.Save, "save", false, "keep findings in testdata/baton, to be tried first next time")
	flags.StringVar(&o.Known, "known", "", "do not fail on the findings that `file` lists (default: "+knownName+" beside go.mod)")
	return flags
}

func wanting(ok bool, what string) error {
	if ok {
		return nil
	}
	return fmt.Errorf("want %s", what)
}

// Check reports options that contradict each other.
func (o *Options) Check() error {
	if o.Kind == strategy.KindExhaustive && o.Shards > 1 {
		return errors.New("an exhaustive search cannot be split by -shard")
	}
	if o.Kind != strategy.KindExhaustive && o.Bound != defaultBound {
		return errors.New("-preemptions needs -strategy exhaustive")
	}
	return nil
}

// budget returns how many schedules this shard is to try, and for how long.
func (o *Options) budget() (schedules int, limit time.Duration) {
	const unlimited = 1 << 60
	schedules, limit = o.Schedules, o.For
	switch {
	case schedules == 0 && limit == 0 && o.Kind == strategy.KindExhaustive:
		return unlimited, defaultTime
	case schedules == 0 && limit == 0:
		schedules, limit = defaultSchedules, defaultTime
	case schedules == 0:
		return unlimited, limit
	case limit == 0:
		limit = unlimited
	}
	return max((schedules-o.Shard+o.Shards-1)/o.Shards, 1), limit
}
