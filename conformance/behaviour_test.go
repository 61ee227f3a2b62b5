package conformance

import (
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

// The tests in testdata/behaviour must pass on stock Go, as they describe it.
func TestBehaviour(t *testing.T) {
	u := usertest.New(t, "testdata")
	u.Exec("go", "build", "-o", "trace.exe", "cmd/trace").Want(0)
	u = u.With("TRACE_TOOL=" + u.Path("trace.exe"))
	test := []string{"test", "-mode", "parallel", "-timeout", "2m", "./behaviour"}
	u.Run("stock", func(_ *testing.T, u usertest.User) { u.Exec("go", "test", "-timeout", "2m", "./behaviour").Want(0) })
	u.Run("baton", func(_ *testing.T, u usertest.User) { u.Baton(append(test, "-cpu", "1,2,8")...).Want(0) })
	u.Run("race", func(t *testing.T, u usertest.User) {
		usertest.SkipIfShort(t)
		u.Baton(append(test, "-race")...).Want(0)
	})
	u.Run("host poller", func(_ *testing.T, u usertest.User) {
		u.With("BATON_NETPOLL=host").Baton(append(test, "-run", "Net", "-cpu", "1,2,8")...).Want(0)
	})
	u.Run("recorded", func(_ *testing.T, u usertest.User) {
		u.With("BATON_RECORD=" + u.Path("run.rec")).Baton(append(test, "-run", "InheritNoDescriptors")...).Want(0)
	})
}

// The library's own tests, in a program that the command has built.
func TestLibraryOnTheCommand(t *testing.T) {
	u := usertest.New(t, "")
	u.Baton("test", "-C", absolute(t, ".."), "-mode", "parallel", "-timeout", "2m", ".", "./internal/classtest").Want(0)
}

func TestRealRacesAreReported(t *testing.T) {
	usertest.SkipIfShort(t)
	u := newWorkspace(t)
	for _, tool := range []string{"go", usertest.Baton} {
		u.Exec(tool, "build", "-race", "-o", "races.exe", "./races").Want(0)
		for name := range strings.FieldsSeq(u.Exec(u.Path("races.exe")).Want(0, "successive").Stdout) {
			u.With("GOMAXPROCS=1", "GORACE=atexit_sleep_ms=0").Exec(u.Path("races.exe"), name).Want(66, "WARNING: DATA RACE", "races/main.go")
		}
	}
}
