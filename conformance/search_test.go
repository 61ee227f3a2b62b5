package conformance

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/baton/baton/internal/usertest"
)

func search(u usertest.User, test string, flags ...string) usertest.Outcome {
	u.T.Helper()
	return u.Baton(append([]string{"test", "./searched", "-run", test}, flags...)...)
}

// slowPeer returns the address of a server that greets after a moment.
func slowPeer(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	usertest.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			time.AfterFunc(20*time.Millisecond, func() {
				_, _ = fmt.Fprintln(conn, "hello") // the client fails without it
				_ = conn.Close()
			})
		}
	}()
	return listener.Addr().String()
}

func TestSearch(t *testing.T) {
	u := newWorkspace(t)
	for name, test := range map[string]func(*testing.T, usertest.User){
		"no false alarms": testNoFalseAlarms, "determinism": testDeterminism, "explanation and replay": testExplanation,
		"budgets": testBudgets, "findings": testFindings, "races": testRaces, "saved and known": testSavedAndKnown, "programs": testPrograms, "bad input": testBadInput,
	} {
		u.Run(name, test)
	}
}

// Package explore tests the same search on a simulated binary, which is quick.
func TestSearchClosesInOnARareHang(t *testing.T) {
	if !*all {
		t.Skip("needs -all: only -timeout ends the hang")
	}
	u := newWorkspace(t)
	o := search(u, "RareHang", "-schedules", "1000", "-timeout", "1m").Want(1, "--- FAIL: TestFaultyRareHang", "real time that -timeout allows", "TestFaultyForever(")
	search(u, "RareHang", "-replay", replayLine.FindStringSubmatch(o.Stdout)[2], "-timeout", "10s").Want(1, "on the replayed schedule", "TestFaultyForever(")
}

func testNoFalseAlarms(t *testing.T, u usertest.User) {
	u = u.With("SLOW_PEER="+slowPeer(t), "TODAY="+time.Now().Add(time.Hour).Format(time.DateOnly))
	search(u, "Sound|Example", "-v", "-schedules", "40", "-skip", "Sleepers").Want(0,
		"set up\n", "--- PASS: Example", "--- PASS: TestSoundSubtests/b", "baton: 40 schedules in ", "baton: 1 schedule, as it has no choices",
		"every schedule leaks a goroutine started at sound_test.go", "may not be repeatable: a subprocess was running")
	search(u, "Sleepers", "-for", "1ms").Want(0, "1 schedule in ", "barely explored")
	search(u.With("GOMAXPROCS=4"), "Exclusive", "-schedules", "12").Want(0, "12 schedules")
	// The first run and the probe take 1.4 s, and the workers are killed in their teardown.
	search(u.With("TEARDOWN=0.7"), "SoundSmall", "-for", "1500ms").Want(0)
}

var fingerprint = regexp.MustCompile(`fingerprint (\d+)`)

func testDeterminism(t *testing.T, u usertest.User) {
	of := func(u usertest.User, flags ...string) string {
		flags = append([]string{"test", "-C", "searched", "-run", "Fingerprint", "-schedules", "1"}, flags...)
		return fingerprint.FindString(u.Baton(flags...).Want(0, "fingerprint").Stdout)
	}
	want := of(u)
	for what, got := range map[string]string{
		"GOMAXPROCS": of(u.With("GOMAXPROCS=7")), "GOGC=1": of(u.With("GOGC=1")), "GOGC=off": of(u.With("GOGC=off")),
		"-v": of(u, "-v"), "-json": of(u, "-json"), "t.Log": of(u.With("LOG=1"), "-v"),
	} {
		if got != want {
			t.Errorf("with %s: %s, want %s", what, got, want)
		}
	}
	if of(u, "-seed", "2") == want {
		t.Error("the seed changes nothing")
	}
}

func testExplanation(t *testing.T, u usertest.User) {
	o := search(u, "FaultyLockOrder|SoundSmall", "-schedules", "1000").Want(1, "--- FAIL: TestFaultyLockOrder",
		"The test waits to lock a mutex at faulty_test.go:22. G1 locked it at faulty_test.go:16.",
		"The wait cycle: the test waits for G1, which waits for the test.", "with 1 preemption (marked >)",
		"faulty_test.go:18 b.Lock() (blocks)", "TestSoundSmall: 1000 schedules")
	line := replayLine.FindStringSubmatch(o.Stdout)[1]
	paste(u, line).Want(1, "deadlock: every goroutine is blocked, on the replayed schedule")
	search(u, "Small", "-replay", replayLine.FindStringSubmatch(o.Stdout)[2]).Want(1, "for none of the tests")
	u.Baton("test", "./searchedlibrary").Want(1, "The channel was made at chan_test.go:10.", "c.TrySend(1)\n", "chan_test.go:12 c.Recv() (blocks)")

	const file = "searched/faulty_test.go"
	source := u.Read(file)
	defer u.Write(file, source)
	u.Write(file, strings.Replace(source, "// EDIT", "t.Log(1)\nt.Log(2)", 1))
	if o := paste(u, line).Want(1, "deadlock"); strings.Contains(o.Stdout, "diverged") {
		t.Error(o.Stdout)
	}
	u.Write(file, strings.Replace(source, "// EDIT", "a.Lock(); a.Unlock()", 1))
	if o := paste(u, line); !strings.Contains(o.Stdout, "diverged from the recorded run at step 2, which is now the test: faulty_test.go:14 a.Lock()") {
		t.Error(o.Stdout)
	}
}

func testBudgets(_ *testing.T, u usertest.User) {
	search(u, "Small", "-schedules", "10", "-shard", "1/3").Want(0, ": 3 schedules")
	search(u, "Small", "-schedules", "10", "-shard", "3/3", "-seed", "random").Want(0, ": 4 schedules")
	search(u, "Small", "-strategy", "exhaustive", "-preemptions", "1", "-for", "5m").Want(0, "all those with at most 1 preemption")
	search(u, "Stalled", "-strategy", "exhaustive", "-preemptions", "0", "-for", "5m").Want(0, ": 1 schedule in ", "at most 0 preemptions")
	search(u, "Stalled", "-strategy", "exhaustive", "-preemptions", "9", "-for", "5m").Want(0, "which are all there are")
	for _, strategy := range []string{"pos", "pct", "random", "exhaustive"} {
		search(u, "LockOrder", "-strategy", strategy).Want(1, "deadlock")
	}
	search(u, "Fingerprint", "-covermode", "atomic", "-coverpkg", "./shuffle", "-schedules", "3").Want(0, "coverage: 100.0%")
}

func testFindings(_ *testing.T, u usertest.User) {
	search(u, "Stalled").Want(0)
	search(u, "Stalled", "-stall", "2ms").Want(1, "too slow", "a timer overtakes goroutines that could have run, as -stall 2ms allows")
	search(u, "GlobalWorker", "-leaks", "all").Want(1, "a goroutine leaks", "waits in an empty select")
	search(u, "BusyLeak", "-leaks", "all", "-schedules", "1").Want(1, "a goroutine leaks", "keeps running")
	search(u, "Forever", "-timeout", "1s").Want(1, "real time that -timeout allows", "TestFaultyForever(")
	search(u, "FaultyExit|Small", "-schedules", "1000").Want(1, "the process exited", "TestSoundSmall: 1000")
	search(u, "FaultyExit", "-skip", "Other").Want(1, "replay: baton test -skip Other ")
	search(u.With("SETUP_FAILS=1"), "Small").Want(1, "--- FAIL: TestSoundSmall", "the database is down")
	search(u, "", "-list", ".").Want(0, "TestSoundSmall\n", "Example\n")
}

func testRaces(t *testing.T, u usertest.User) {
	usertest.SkipIfShort(t)
	search(u, "FaultyRace").Want(0)
	search(u, "FaultyRace|Small|Synctest|Idle", "-race", "-schedules", "100").Want(1, "WARNING: DATA RACE", "found a data race", "replay: baton test -race",
		"TestSoundSmall: 100", "TestSoundSynctest: 100", "TestSoundIdleConnection: 100")
}

func testSavedAndKnown(t *testing.T, u usertest.User) {
	defer os.RemoveAll(u.Path("searched/testdata"))
	usertest.Must(t, os.Symlink("nowhere", u.Path("searched/testdata")))
	search(u, "LockOrder", "-save").Want(1, "deadlock", "replay: baton test", "mkdir testdata: file exists")
	usertest.Must(t, os.Remove(u.Path("searched/testdata")))

	search(u, "LockOrder", "-save").Want(1, "saved: testdata/baton/TestFaultyLockOrder/deadlock-")
	search(u, "LockOrder", "-schedules", "1").Want(1, "on the schedule saved in testdata/baton/")
	files, _ := filepath.Glob(u.Path("searched/testdata/baton/*/*.txt"))
	usertest.Must(t, os.WriteFile(files[0], []byte("b1.AAAA\n"), 0o666))
	search(u, "LockOrder").Want(1, ".txt:1: the replay token is damaged")
	usertest.Must(t, os.Remove(files[0]))

	o := search(u, "TwinLeaks", "-save").Want(1, "a goroutine leaks", "saved: ")
	search(u, "TwinLeaks").Want(1, "a goroutine leaks, on the schedule saved in ")
	search(u.With("MENDED=1"), "TwinLeaks").Want(0, "every schedule leaks")
	paste(u.With("MENDED=1"), replayLine.FindStringSubmatch(o.Stdout)[1]).Want(0)

	defer os.Remove(u.Path("baton-known.txt"))
	u.Write("baton-known.txt", "example.com/conformance/searched TestFaultyTwice deadlock")
	search(u, "FaultyTwice", "-schedules", "1000").Want(1, "the rarer bug")
	u.Write("baton-known.txt", "\ufeff# old bugs\r\nexample.com/conformance/searched\tTestFaultyLockOrder deadlock \r\n")
	search(u, "LockOrder", "-schedules", "100").Want(0, "known finding: deadlock")
	u.Write("other list", "example.com/conformance/searched TestFaultyLockOrder leak")
	search(u, "LockOrder", "-known", "other list").Want(1, "deadlock")
	u.Write("baton-known.txt", "\nexample.com/conformance/searched TestFaultyLockOrder deadlok")
	search(u, "LockOrder").Want(1, `baton-known.txt:2: "deadlok" is no kind of finding`)
}

func testPrograms(t *testing.T, u usertest.User) {
	run := func(seed string) string {
		return u.Baton("run", "-seed", seed, "./program").Want(7, "fingerprint").Stdout
	}
	if first := run("5"); run("5") != first || run("6") == first {
		t.Error("the seed does not decide the run")
	}
	o := u.Baton("run", "-schedules", "50", "./program", "an argument").Want(1, "deadlock", "Main waits to receive from a channel at program/main.go:49")
	paste(u, replayLine.FindStringSubmatch(o.Stderr)[1]).Want(2, "on the replayed schedule")
	u.Baton("run", "-schedules", "20", "./program", "watchdog").Want(0, "20 schedules")

	// The program runs once, and its recording is of that run.
	token := replayLine.FindStringSubmatch(o.Stderr)[2]
	u.Baton("run", "-replay", token, "-record", "once.rec", "./program", "count").Want(2, "recorded: ")
	if runs := u.Read("runs"); runs != "x" {
		t.Errorf("the program has run %d times", len(runs))
	}
	u.Baton("view", "-text", "once.rec").Want(0, "deadlock")

	u.Baton("run", "-seed", "1", "./program", "trap").Want(0, "got terminated")
	u.Baton("run", "-seed", "1", "./program", "signal").Want(128 + int(syscall.SIGTERM))
}

func testBadInput(_ *testing.T, u usertest.User) {
	for flags, want := range map[string]string{
		"-schedules 0": "want a positive number", "-for soon": "want a positive duration", "-strategy best": "want portfolio, pos",
		"-shard 4/3": "want I/N", "-seed -1": "not negative", "-replay x": "tokens begin with b1.", "-replay b1.abcdefgh": "damaged",
		"-bench .": "-bench needs -mode parallel", "-cpuprofile x": "-cpuprofile needs -mode parallel", "-leaks none": "want some or all",
	} {
		search(u, "Small", strings.Fields(flags)...).Want(2, want)
	}
	search(u, "Small", "-known", "missing").Want(1, "missing: no such file")
	search(u, "(").Want(1, "invalid regexp")
}
