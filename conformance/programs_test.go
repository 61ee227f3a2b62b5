package conformance

import (
	"go/build"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

var (
	// The first line of a program in GOROOT/test says how to test it.
	runnable   = regexp.MustCompile(`\A// (run|runoutput)\n`)
	concurrent = regexp.MustCompile(`(?m)^\s*go [\w(]|\bchan\b|"sync|select \{|time\.Sleep`)
	// What differs from one run to the next.
	addresses = regexp.MustCompile(`0x[0-9a-f]+`)
)

// TestPrograms runs the programs of GOROOT/test/chan or, with -all, all the
// concurrent ones of GOROOT/test.
func TestPrograms(t *testing.T) {
	u := usertest.New(t, "")
	root := rootWithTests(u)
	folder, count := "test/chan", 0
	if *all {
		folder = "test"
	}
	usertest.Must(t, fs.WalkDir(os.DirFS(root), folder, func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() || filepath.Ext(name) != ".go" {
			return err
		}
		path := filepath.Join(root, name)
		source, err := os.ReadFile(path)
		kind := runnable.FindSubmatch(source)
		if err != nil || kind == nil || !strings.HasPrefix(name, "test/chan/") && !concurrent.Match(source) {
			return err
		}
		suits, err := build.Default.MatchFile(filepath.Split(path))
		if suits {
			count++
			u.Run(name, func(t *testing.T, u usertest.User) {
				t.Parallel()
				if string(kind[1]) == "runoutput" {
					u.Dir = t.TempDir()
					u.Write("generated.go", u.Baton("run", path).Want(0).Stdout)
					path = "generated.go"
				}
				compareRuns(t, u, path)
			})
		}
		return err
	}))
	if t.Log(count, "programs"); count == 0 {
		t.Errorf("no programs in %s", filepath.Join(root, folder))
	}
}

func compareRuns(t *testing.T, u usertest.User, path string) {
	for _, procs := range []string{"1", "2", "8"} {
		u := u.With("GOMAXPROCS=" + procs)
		want, got := u.Exec("go", "run", path).Want(0), u.Baton("run", path).Want(0)
		if steadyOutput(got) != steadyOutput(want) {
			t.Errorf("GOMAXPROCS=%s: the output is\n%s\nand under go run\n%s", procs, steadyOutput(got), steadyOutput(want))
		}
	}
}

var preparing = regexp.MustCompile(`\Abaton: preparing .*\n`)

func steadyOutput(o usertest.Outcome) string {
	return addresses.ReplaceAllString(o.Stdout+preparing.ReplaceAllString(o.Stderr, ""), "0x")
}

// rootWithTests returns the first GOROOT on PATH that has a test folder: a toolchain in the
// module cache has none.
func rootWithTests(u usertest.User) string {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if tool, err := exec.LookPath(filepath.Join(dir, "go")); err == nil {
			root := strings.TrimSpace(u.With("GOTOOLCHAIN=local", "GOROOT=").Exec(tool, "env", "GOROOT").Want(0).Stdout)
			if _, err := os.Stat(filepath.Join(root, "test/chan")); err == nil {
				return root
			}
		}
	}
	u.T.Fatal("no Go distribution on PATH has a test folder")
	return ""
}
