package conformance

import (
	"regexp"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

var (
	replayLine = regexp.MustCompile(`(?m)replay: baton (.* -replay (\S+) .*)$`)
	kindOfBug  = regexp.MustCompile(`^Test([A-Z][a-z]+)`)
	durations  = regexp.MustCompile(`\([0-9.]+s\)|goroutine \d+`)
	// What a worker prints, and what baton says, for each kind of bug.
	symptoms = map[string]struct{ worker, baton string }{
		"Fail":     {"--- FAIL", "baton: it failed, on "},
		"Panic":    {"panic: ", "baton: it panicked, on "},
		"Deadlock": {"", "baton: deadlock: "},
		"Livelock": {"", "baton: livelock: "},
		"Leak":     {"", "baton: a goroutine leaks, on "},
	}
)

// corpusCommand searches with the default budget only under -all. Otherwise it leaves out
// that budget's limit in time, so that a slow machine tries the same schedules.
func corpusCommand(flags ...string) []string {
	if !*all {
		flags = append(flags, "-schedules", "1000")
	}
	return append([]string{"test", "./corpus"}, flags...)
}

func TestCorpus(t *testing.T) {
	usertest.SkipIfShort(t)
	u, results, bugs := newWorkspace(t), tally{}, 0
	results.add(t, u.Baton(corpusCommand("-json")...).Want(1))
	u.Baton("test", "-c", "-o", "corpus.exe", "./corpus").Want(0)
	for id, r := range results {
		kind := kindOfBug.FindStringSubmatch(id.Test)
		if kind == nil {
			continue
		}
		bugs++
		u.Run(id.Test, func(t *testing.T, u usertest.User) {
			t.Parallel()
			want, known := symptoms[kind[1]]
			if !known {
				t.Fatalf("%s is no kind of bug", kind[1])
			}
			replay := replayLine.FindStringSubmatch(r.output.String())
			if r.verdict != "fail" || !strings.Contains(r.output.String(), want.baton) || replay == nil {
				t.Fatalf("the verdict is %s:\n%s", r.verdict, &r.output)
			}
			if *all {
				replayByCommand(t, u, replay[1], want.baton)
			}
			replayInWorkers(t, u, id.Test, replay[2], want.worker)
		})
	}
	if t.Log(bugs, "bugs"); bugs < 40 {
		t.Errorf("only %d bugs", bugs)
	}
	u.With("CORPUS=fixed").Baton(corpusCommand()...).Want(0)
}

// paste has a shell run a baton command line.
func paste(u usertest.User, line string) usertest.Outcome {
	return u.Exec("sh", "-c", `"$0" `+line, usertest.Baton)
}

// replayByCommand pastes a finding's command twenty times. Each takes a go command, so it is slow.
func replayByCommand(t *testing.T, u usertest.User, line, want string) {
	for range 20 {
		if o := paste(u, line).Want(1, want); strings.Contains(o.Stdout, "diverged") {
			t.Fatal(o.Stdout)
		}
	}
}

// replayInWorkers checks that twenty workers all print and report the same.
func replayInWorkers(t *testing.T, u usertest.User, test, token, want string) {
	u.Write(test+".plan", u.Baton("plan", token, "0").Want(0).Stdout+"report\t"+test+".report\n")
	var first string
	for i := range 20 {
		o := u.With("BATON_PLAN="+test+".plan").Exec(u.Path("corpus.exe"), "-test.run=^"+test+"$")
		got := durations.ReplaceAllString(steadyOutput(o), "") + u.Read(test+".report")
		if i == 0 {
			first = got
		}
		passed := strings.Contains(got, "run\tok") && !strings.Contains(got, "\nleak")
		if got != first || passed || !strings.Contains(got, want) {
			t.Fatalf("replay %d:\n%s\nthe first:\n%s", i, got, first)
		}
	}
}
