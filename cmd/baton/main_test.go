package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/usertest"
)

// What testdata/app prints when it is on baton, without and with a user's tag.
const (
	onBaton      = "core=true baton=true extra=false"
	onBatonExtra = "core=true baton=true extra=true"
)

func TestMain(m *testing.M) { usertest.Main(m) }

func newUser(t *testing.T) usertest.User { return usertest.New(t, "testdata/app") }

func TestUsage(t *testing.T) {
	u := newUser(t)
	u.Baton("test", "-mode", "fast").Want(2, `unknown mode "fast"`)
	u.Baton("test", "-mode").Want(2, "needs an argument: -mode")
	u.Baton("clean", "all").Want(2, "no arguments")
	u.Baton("env", "GOPATH").Want(2, `not "GOPATH"`)
	u.Baton("build", "-nonsense").Want(2, "not defined: -nonsense")
	u.Baton("build", "-C", "nowhere").Want(1, "nowhere")
	u.With("PATH=").Baton("build").Want(1, "no go command on PATH")
	u.With("BATON_CACHE="+u.Path("go.mod")).Baton("build").Want(1, "set BATON_CACHE")
}

func TestMistakesAreExplained(t *testing.T) {
	u := newUser(t)
	source := u.Read("main.go")
	for line, want := range map[string]string{
		"":                              "no command\n\nBaton runs",
		"tset":                          `unknown command "tset"; the commands are run, build, test`,
		"help tset":                     `unknown command "tset"`,
		"-v test":                       "-v must follow a command",
		"run":                           "run needs a package or files, as in: baton run .\nRun 'baton help run' for usage.",
		"run -mode parallel .":          "-mode is for baton test",
		"run -save .":                   "-save is for baton test",
		"build -seed 1":                 "-seed is for baton run and baton test",
		"build -record a.rec":           "BATON_RECORD",
		"test -schedule 5 ./...":        "has the flag -schedule, which would keep ./... from being tested",
		"test -mode parallel -seed 1 .": "-seed is for a search",
		"test -preemptions 3":           "-preemptions needs -strategy exhaustive",
		"test -bench .":                 "-bench needs -mode parallel",
		"test -test.cpuprofile c.out":   "-test.cpuprofile needs -mode parallel",
		"test -record ./...":            "./... is not a recording",
		"test -record .":                "it is a directory",
		"test -record nowhere/a.rec":    "there is no directory nowhere",
		"run -record main.go .":         "main.go is not a recording",
		"doctor now":                    "doctor takes no arguments",
	} {
		u.Baton(strings.Fields(line)...).Want(2, want)
	}
	if u.Read("main.go") != source {
		t.Error("-record has overwritten main.go")
	}
}

func TestViewOfTheWrongFile(t *testing.T) {
	u := newUser(t)
	u.Write("sub/a.rec", event.Magic)
	u.Baton("-C", "sub", "view", "-summary", "a.rec").Want(0)
	u.Baton("view", "go.mod").Want(1, "go.mod: it is not a baton recording")
	u.Baton("view", "sub").Want(1, "sub is a directory")
	u.Baton("view", "-o", "out", "-perfetto", "./out", "sub/a.rec").Want(2, "need a file each")
	u.Baton("view", "-o", "sub", "sub/a.rec").Want(1, "cannot write sub: it is a directory")
	u.Baton("view", "-o", "nowhere/a.html", "sub/a.rec").Want(1, "there is no directory nowhere")

	usertest.Must(t, os.Symlink("target.json", u.Path("link.json")))
	u.Baton("view", "-perfetto", "link.json", "sub/a.rec").Want(0)
	if u.Read("target.json") == "" {
		t.Error("nothing was written through the link")
	}
}

func TestRunPassesOnArgumentsInputAndStatus(t *testing.T) {
	u := newUser(t)
	for range 2 { // newly linked, and then from go's cache
		cmd := u.Command(usertest.Baton, "run", ".", "echo", "-tags", "a b", "", "-exec")
		cmd.Stdin = strings.NewReader("input")
		if o := u.Finish(cmd).Want(42, `["-tags" "a b" "" "-exec"] "input"`); strings.Contains(o.Stderr, "exit status") {
			t.Errorf("stderr has %q", o.Stderr)
		}
	}
	u.Baton("run", ".", "panic").Want(2, "panic: as asked")
	u.Baton("run", "main.go", "tag_baton.go").Want(0, onBaton)
	u.Baton("run", "-n", ".", "panic").Want(0)
	u.Write("broken.go", "package main\nvar _ = missing")
	u.Baton("run", ".").Want(1, "broken.go:2:9: undefined: missing")
}

func TestChdirFlag(t *testing.T) {
	u := newUser(t)
	u.Dir = filepath.Dir(u.Dir)
	u.Baton("run", "-C", usertest.AwkwardName, ".", "cat", "go.mod").Want(0, "module example.com/app")
	u.Baton("-C="+usertest.AwkwardName, "run", ".").Want(0, onBaton)
	u.Baton("test", "-mode", "parallel", "-C", usertest.AwkwardName, "-run", "Describe").Want(0, onBaton)
}

func TestTheModuleSelectsTheToolchain(t *testing.T) {
	u := newUser(t).With("GOTOOLCHAIN=path")
	u.Write("sub/go.mod", "module sub\ngo 1.21\ntoolchain go1.99.0\n")
	u.Baton("build", "-C", "sub").Want(1, `cannot find "go1.99.0" in PATH`)
}

func TestBuildLeavesTheModuleAlone(t *testing.T) {
	u := newUser(t)
	goMod := u.Read("go.mod")
	u.Baton("build", "-o", "app.exe", "-ldflags", "-X 'main.linked=a b'").Want(0)
	u.Exec(u.Path("app.exe")).Want(0, onBaton, "linked=a b")
	if got := u.Read("go.mod"); got != goMod {
		t.Errorf("go.mod became %q", got)
	}
	u.Exec("go", "run", ".").Want(0, "core=false baton=false")
}

func TestTagsAreMerged(t *testing.T) {
	u := newUser(t)
	u.Write("go.env", "GOFLAGS=-tags=extra\n")
	u.Baton("run", ".").Want(0, onBaton)
	u.Baton("run", "-tags", "extra", ".").Want(0, onBatonExtra)
	u.With("GOFLAGS=-tags=extra").Baton("run", ".").Want(0, onBatonExtra)
	u.With("GOENV="+u.Path("go.env")).Baton("run", ".").Want(0, onBatonExtra)
	u.With("GOFLAGS=-tags=extra").Baton("run", "-tags=", ".").Want(0, onBaton)
}

func TestTest(t *testing.T) {
	u := newUser(t)
	u.Baton("test", ".", "-v", "-mode=parallel", "-run", "Describe", "-tags", "extra", "-args", "-mode", "mine").Want(0, onBatonExtra+" mode=mine")
	u.Baton("test", "-mode", "parallel", "-run", "Fail").Want(1, "--- FAIL: TestFail")
	u.Baton("test", "-mode", "parallel", "container/ring").Want(0, "ok")
}

func TestToolsThatTestsStartBuildOnBaton(t *testing.T) {
	for _, tool := range []string{"go", usertest.Baton} {
		newUser(t).With("TOOL="+tool).Baton("test", "-mode", "parallel", "-run", "Nested").Want(0, "nested: "+onBaton)
	}
}

func TestVendorAndWorkspace(t *testing.T) {
	u := newUser(t)
	u.Write("dep/go.mod", "module example.com/dep\ngo 1.12\n")
	u.Write("dep/dep.go", "package dep\nconst Name = \"dep\"")
	u.Write("use.go", "package main\nimport \"example.com/dep\"\nfunc init() { linked = dep.Name }")
	u.Write("go.work", "go 1.18\nuse .\nuse ./dep\n")
	u.Baton("run", ".").Want(0, onBaton, "linked=dep")

	usertest.Must(t, os.Remove(u.Path("go.work")))
	u.Write("go.mod", u.Read("go.mod")+"require example.com/dep v1.0.0\nreplace example.com/dep => ./dep\n")
	u.Exec("go", "mod", "vendor").Want(0)
	usertest.Must(t, os.RemoveAll(u.Path("dep")))
	u.Baton("run", ".").Want(0, onBaton, "linked=dep")
}

func TestRace(t *testing.T) {
	u := newUser(t)
	u.Baton("run", "-race", ".").Want(0, onBaton)
	u.Baton("run", "-race", ".", "race").Want(66, "WARNING: DATA RACE")
}

func TestCover(t *testing.T) {
	u := newUser(t)
	u.Baton("test", "-mode", "parallel", "-cover", "-run", "Describe").Want(0, onBaton, "% of statements")

	counters := t.TempDir()
	u.With("GOCOVERDIR="+counters).Baton("run", "-coverpkg=all", ".").Want(0, onBaton)
	if found, _ := filepath.Glob(filepath.Join(counters, "covcounters.*")); len(found) != 1 {
		t.Errorf("counter files: %q", found)
	}
}

func TestTrimpath(t *testing.T) {
	newUser(t).With("GOFLAGS=-trimpath").Baton("run", ".").Want(0, onBaton, "file=example.com/app/main.go")
}

func TestCrossCompile(t *testing.T) {
	u := newUser(t)
	u.With("GOOS=windows", "GOARCH=arm64").Baton("build").Want(0)
	if exe := u.Read("app.exe"); !strings.HasPrefix(exe, "MZ") || !strings.Contains(exe, "runtime.baton_") {
		t.Error("app.exe is not a Windows program with the core in it")
	}
}

func TestCacheIsPreparedOnceAndCleaned(t *testing.T) {
	u := newUser(t)
	u = u.With("BATON_CACHE=cache")
	u.Write("cache/notes.txt", "mine")
	u.Baton("env", "BATON_CACHE").Want(0, filepath.Join(usertest.AwkwardName, "cache")+"\n")
	root := strings.TrimSpace(u.Baton("env", "GOROOT").Want(0, "baton: preparing").Stdout)
	if o := u.Baton("env").Want(0, "GOROOT="+root); o.Stderr != "" {
		t.Errorf("a warm command said %q", o.Stderr)
	}
	_, err := os.Stat(filepath.Join(root, "src/runtime/proc.go"))
	usertest.Must(t, err)

	u.Baton("clean").Want(0)
	if _, err := os.Stat(root); err == nil {
		t.Error("the shadow is still there")
	}
	u.Read("cache/notes.txt")
}
