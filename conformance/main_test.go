package conformance

import (
	"flag"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

var all = flag.Bool("all", false, "also run what is too slow for CI: all of std, GOROOT/test, the GoKer kernels, and longer searches")

func TestMain(m *testing.M) { usertest.Main(m) }

// newWorkspace returns a user in a copy of testdata that can import this baton's library.
func newWorkspace(t *testing.T) usertest.User {
	u := usertest.New(t, "testdata")
	u.Write("go.work", "go 1.26.0\nuse .\nuse "+strconv.Quote(absolute(t, ".."))+"\n")
	return u
}

func absolute(t *testing.T, path string) string {
	path, err := filepath.Abs(path)
	usertest.Must(t, err)
	return path
}
