package conformance

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

func TestScenarios(t *testing.T) {
	u := usertest.New(t, "testdata")
	stock, baton := u.Path("stock.exe"), u.Path("baton.exe")
	u.Exec("go", "build", "-o", stock, "./scenario").Want(0)
	u.Baton("build", "-o", baton, "./scenario").Want(0)
	u.Run("endings", func(_ *testing.T, u usertest.User) { testEndings(u, stock, baton) })
	u.Run("mechanisms", func(_ *testing.T, u usertest.User) { testMechanisms(u, baton) })
	u.Run("inlining", func(t *testing.T, u usertest.User) {
		code := u.Exec("go", "tool", "objdump", "-s", "baton_(channel|sched)_", baton).Want(0, "(*baton_host_Lock).contend")
		if call := regexp.MustCompile(`CALL.*(baton_host_Lock\)\.Unlock|Lock\)\.Lock)\b`).FindString(code.Stdout); call != "" {
			t.Errorf("the core has a %s", call)
		}
	})
}

// ownLines matches the lines of a crash that do not depend on the scheduler.
var ownLines = regexp.MustCompile(`(?m)^(panic|fatal error|SIGQUIT): .*|^(created by )?main\.[\w.]+|\[[\w. ()]+\]:$`)

// The order of the goroutines is the scheduler's own.
func ownLinesOf(o usertest.Outcome) []string {
	return slices.Sorted(slices.Values(ownLines.FindAllString(o.Stderr, -1)))
}

func testEndings(u usertest.User, stock, baton string) {
	for name, parts := range map[string][]string{
		"panic":           {"panic: the reason", "created by main."},
		"closed":          {"panic: send on closed channel"},
		"deadlock":        {"all goroutines are asleep", "[chan receive]", "[sync.Mutex.Lock]", "[select]", "[chan send (nil chan)]"},
		"deadlock-later":  {"all goroutines are asleep", "[select (no cases)]"},
		"deadlock-locked": {"all goroutines are asleep", "[chan receive, locked to thread]"},
		"goexit":          {"main called runtime.Goexit"},
		"overflow":        {"stack overflow", "main.bottomless"},
		"quit":            {"SIGQUIT: quit", "[chan receive]", "main.waitOn"},
	} {
		u.Run(name, func(t *testing.T, u usertest.User) {
			got := u.Exec(baton, name).Want(2, parts...)
			if name == "deadlock-later" { // stock Go may sleep on until the stopped timer's time
				return
			}
			want := u.Exec(stock, name).Want(2, parts...)
			if name == "quit" || name == "overflow" { // which also show the runtime's goroutines
				return
			}
			if got, want := ownLinesOf(got), ownLinesOf(want); !slices.Equal(got, want) {
				t.Errorf("the crash shows %q, and on stock Go %q", got, want)
			}
		})
	}
}

// Each scenario cannot end without its mechanism, or uses it a known number of times.
func testMechanisms(u usertest.User, baton string) {
	for _, m := range []struct {
		mechanism, scenario, env string
		least                    map[string]uint64
	}{
		{"reuse", "spawn", "", map[string]uint64{"spawned": 10_000, "g_reused": 9_900, "local_pops": 1_000, "global_pops": 1_000}},
		{"direct switch", "pingpong", "", map[string]uint64{"parks": 1_000, "runnext_hits": 1_000, "direct_sends": 500}},
		// With preemption, one P could run all four before a slow machine starts another thread.
		{"stealing", "meet", "GOMAXPROCS=4 GODEBUG=asyncpreemptoff=1", map[string]uint64{"steals": 1, "m_started": 3}},
		{"preemption", "meet", "", map[string]uint64{"preemptions": 3, "global_pops": 3}},
		{"handoff", "read", "", map[string]uint64{"syscall_handoffs": 10}},
		{"poller", "socket", "", map[string]uint64{"netpoll_wakes": 100}},
	} {
		u.Run(m.mechanism, func(t *testing.T, u usertest.User) {
			stats := runForStats(u.With("GOMAXPROCS=1").With(strings.Fields(m.env)...), baton, m.scenario)
			for key, least := range m.least {
				if stats[key] < least {
					t.Errorf("%s is %d, want at least %d; all: %v", key, stats[key], least, stats)
				}
			}
		})
	}
	if stats := runForStats(u.With("BATON_NETPOLL=host"), baton, "socket"); stats["netpoll_wakes"] != 0 || stats["syscall_handoffs"] == 0 {
		u.T.Errorf("with the host's poller: %v", stats)
	}
	u.With("BATON_NETPOLL=kqueue").Exec(baton, "socket").Want(2, "BATON_NETPOLL is kqueue")
	u.With("BATON_STATS=no/such/dir").Exec(baton, "spawn").Want(0, "cannot write BATON_STATS")
}

func runForStats(u usertest.User, program, scenario string) (stats map[string]uint64) {
	u.With("BATON_STATS=stats.json").Exec(program, scenario).Want(0)
	usertest.Must(u.T, json.Unmarshal([]byte(u.Read("stats.json")), &stats))
	return stats
}
