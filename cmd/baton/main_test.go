package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// What testdata/app prints when it is on baton, without and with a user's tag.
const (
	onBaton      = "core=true baton=true extra=false"
	onBatonExtra = "core=true baton=true extra=true"
)

func TestUsage(t *testing.T) {
	u := newUser(t)
	u.baton("help").want(0, "baton run")
	u.baton("run", "-h").want(0, "baton run")
	u.baton("version").want(0, "go1.26 and go1.27")
	u.baton().want(2, "no command")
	u.baton("vet").want(2, `unknown command "vet"`)
	u.baton("test", ".").want(2, "requires -mode parallel")
	u.baton("test", "-mode", "fast").want(2, `unknown mode "fast"`)
	u.baton("test", "-mode").want(2, "needs an argument: -mode")
	u.baton("clean", "all").want(2, "no arguments")
	u.baton("env", "GOPATH").want(2, `not "GOPATH"`)
	u.baton("build", "-nonsense").want(2, "not defined: -nonsense")
	u.baton("build", "-C", "nowhere").want(1, "nowhere")
	u.with("PATH=").baton("build").want(1, "no go command on PATH")
	u.with("BATON_CACHE="+u.path("go.mod")).baton("build").want(1, "set BATON_CACHE")
}

func TestRunPassesOnArgumentsInputAndStatus(t *testing.T) {
	u := newUser(t)
	for range 2 { // newly linked, and then from go's cache
		cmd := u.command(batonPath, "run", ".", "echo", "-tags", "a b", "", "-exec")
		cmd.Stdin = strings.NewReader("input")
		if o := u.finish(cmd).want(42, `["-tags" "a b" "" "-exec"] "input"`); strings.Contains(o.stderr, "exit status") {
			t.Errorf("stderr has %q", o.stderr)
		}
	}
	u.baton("run", ".", "panic").want(2, "panic: as asked")
	u.baton("run", "main.go", "tag_baton.go").want(0, onBaton)
	u.baton("run", "-n", ".", "panic").want(0)
	u.baton("run").want(1, "no go files listed")
	u.write("broken.go", "package main\nvar _ = missing")
	u.baton("run", ".").want(1, "broken.go:2:9: undefined: missing")
}

func TestChdirFlag(t *testing.T) {
	u := newUser(t)
	u.dir = filepath.Dir(u.dir)
	u.baton("run", "-C", awkwardName, ".", "cat", "go.mod").want(0, "module example.com/app")
	u.baton("-C="+awkwardName, "run", ".").want(0, onBaton)
	u.baton("test", "-mode", "parallel", "-C", awkwardName, "-run", "Describe").want(0, onBaton)
}

func TestTheModuleSelectsTheToolchain(t *testing.T) {
	u := newUser(t).with("GOTOOLCHAIN=path")
	u.write("sub/go.mod", "module sub\ngo 1.21\ntoolchain go1.99.0\n")
	u.baton("build", "-C", "sub").want(1, `cannot find "go1.99.0" in PATH`)
}

func TestBuildLeavesTheModuleAlone(t *testing.T) {
	u := newUser(t)
	goMod := u.read("go.mod")
	u.baton("build", "-o", "app.exe", "-ldflags", "-X 'main.linked=a b'").want(0)
	u.finish(u.command(u.path("app.exe"))).want(0, onBaton, "linked=a b")
	if got := u.read("go.mod"); got != goMod {
		t.Errorf("go.mod became %q", got)
	}
	u.finish(u.command("go", "run", ".")).want(0, "core=false baton=false")
}

func TestTagsAreMerged(t *testing.T) {
	u := newUser(t)
	u.write("go.env", "GOFLAGS=-tags=extra\n")
	u.baton("run", ".").want(0, onBaton)
	u.baton("run", "-tags", "extra", ".").want(0, onBatonExtra)
	u.with("GOFLAGS=-tags=extra").baton("run", ".").want(0, onBatonExtra)
	u.with("GOENV="+u.path("go.env")).baton("run", ".").want(0, onBatonExtra)
	u.with("GOFLAGS=-tags=extra").baton("run", "-tags=", ".").want(0, onBaton)
}

func TestTest(t *testing.T) {
	u := newUser(t)
	u.baton("test", ".", "-v", "-mode=parallel", "-run", "Describe", "-tags", "extra", "-args", "-mode", "mine").want(0, onBatonExtra+" mode=mine")
	u.baton("test", "-mode", "parallel", "-run", "Fail").want(1, "--- FAIL: TestFail")
	u.baton("test", "-mode", "parallel", "container/ring").want(0, "ok")
}

func TestToolsThatTestsStartBuildOnBaton(t *testing.T) {
	for _, tool := range []string{"go", batonPath} {
		newUser(t).with("TOOL="+tool).baton("test", "-mode", "parallel", "-run", "Nested").want(0, "nested: "+onBaton)
	}
}

func TestVendorAndWorkspace(t *testing.T) {
	u := newUser(t)
	u.write("dep/go.mod", "module example.com/dep\ngo 1.12\n")
	u.write("dep/dep.go", "package dep\nconst Name = \"dep\"")
	u.write("use.go", "package main\nimport \"example.com/dep\"\nfunc init() { linked = dep.Name }")
	u.write("go.work", "go 1.18\nuse .\nuse ./dep\n")
	u.baton("run", ".").want(0, onBaton, "linked=dep")

	must(t, os.Remove(u.path("go.work")))
	u.write("go.mod", u.read("go.mod")+"require example.com/dep v1.0.0\nreplace example.com/dep => ./dep\n")
	u.finish(u.command("go", "mod", "vendor")).want(0)
	must(t, os.RemoveAll(u.path("dep")))
	u.baton("run", ".").want(0, onBaton, "linked=dep")
}

func TestRace(t *testing.T) {
	u := newUser(t)
	u.baton("run", "-race", ".").want(0, onBaton)
	u.baton("run", "-race", ".", "race").want(66, "WARNING: DATA RACE")
}

func TestCover(t *testing.T) {
	u := newUser(t)
	u.baton("test", "-mode", "parallel", "-cover", "-run", "Describe").want(0, onBaton, "% of statements")

	counters := t.TempDir()
	u.with("GOCOVERDIR="+counters).baton("run", "-coverpkg=all", ".").want(0, onBaton)
	if found, _ := filepath.Glob(filepath.Join(counters, "covcounters.*")); len(found) != 1 {
		t.Errorf("counter files: %q", found)
	}
}

func TestTrimpath(t *testing.T) {
	newUser(t).with("GOFLAGS=-trimpath").baton("run", ".").want(0, onBaton, "file=example.com/app/main.go")
}

func TestCrossCompile(t *testing.T) {
	u := newUser(t)
	u.with("GOOS=windows", "GOARCH=arm64").baton("build").want(0)
	if exe := u.read("app.exe"); !strings.HasPrefix(exe, "MZ") || !strings.Contains(exe, "runtime.baton_") {
		t.Error("app.exe is not a Windows program with the core in it")
	}
}

func TestCacheIsPreparedOnceAndCleaned(t *testing.T) {
	u := newUser(t)
	u = u.with("BATON_CACHE=cache")
	u.write("cache/notes.txt", "mine")
	u.baton("env", "BATON_CACHE").want(0, filepath.Join(awkwardName, "cache")+"\n")
	root := strings.TrimSpace(u.baton("env", "GOROOT").want(0, "baton: preparing").stdout)
	if o := u.baton("env").want(0, "GOROOT="+root); o.stderr != "" {
		t.Errorf("a warm command said %q", o.stderr)
	}
	_, err := os.Stat(filepath.Join(root, "src/runtime/proc.go"))
	must(t, err)

	u.baton("clean").want(0)
	if _, err := os.Stat(root); err == nil {
		t.Error("the shadow is still there")
	}
	u.read("cache/notes.txt")
}
