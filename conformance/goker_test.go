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
			args := append([]string{"run", "-schedules", "1000", "-for", "20s", "-leaks", "all"}, files...)
			u.Baton(append(args, kernel[1])...).Want(1, "baton: a goroutine leaks")
		})
	}
}
