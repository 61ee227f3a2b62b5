package conformance

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

// TestGoker searches the kernels of real bugs that Go's test of its leak profile runs.
func TestGoker(t *testing.T) {
	if !*all {
		t.Skip("needs -all: it builds std once more")
	}
	u := usertest.New(t, "")
	goEnv := strings.Split(u.Exec("go", "env", "GOROOT", "GOVERSION").Want(0).Stdout, "\n")
	if strings.HasPrefix(goEnv[1], "go1.26") {
		u = u.With("GOEXPERIMENT=goroutineleakprofile")
	}
	source, err := os.ReadFile(filepath.Join(goEnv[0], "src/runtime/goroutineleakprofile_test.go"))
	usertest.Must(t, err)
	_, list, _ := strings.Cut(string(source), "gokerTestCases := ")
	files, err := filepath.Glob(filepath.Join(goEnv[0], "src/runtime/testdata/testgoroutineleakprofile/goker/*.go"))
	usertest.Must(t, err)
	kernels := regexp.MustCompile(`(?m)^\t\tmake(?:Flaky)?Test\("(\w+)"`).FindAllStringSubmatch(list, -1)
	if t.Log(len(kernels), "kernels"); len(kernels) == 0 {
		t.Error("no kernels")
	}
	for _, kernel := range kernels {
		u.Run(kernel[1], func(_ *testing.T, u usertest.User) {
			if kernel[1] == "Moby27782" {
				proveNoLeak(u, filepath.Dir(files[0]))
				return
			}
			args := append([]string{"run", "-schedules", "1000", "-for", "20s", "-leaks", "all"}, files...)
			u.Baton(append(args, kernel[1])...).Want(1, "baton: a goroutine leaks")
		})
	}
}

// As Go ships Moby27782, it cannot leak: readLogs holds the logger's lock throughout, and
// only under that lock is its watcher closed. This searches one of its 10,000 copies.
func proveNoLeak(u usertest.User, dir string) {
	kernel, err := os.ReadFile(filepath.Join(dir, "moby27782.go"))
	usertest.Must(u.T, err)
	u.Write("kernel.go", string(kernel))
	u.Write("main.go", "package main\nfunc register(string, func()) {}\nfunc main() { new(Container_moby27782).InitializeStdio() }")
	u.Baton("run", "-strategy", "exhaustive", "-for", "2m", "-leaks", "all", "kernel.go", "main.go").Want(0, "which are all those with at most 2")
}
