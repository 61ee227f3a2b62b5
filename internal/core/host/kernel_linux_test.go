//go:build (amd64 || arm64) && !race && !baton

package host

// These pin what baton assumes of Linux: docs/assumptions.md.

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestADozeEndsByRouseByChangeOrByTime(*testing.T) {
	var w Word
	doze(&w, 1, Forever)
	doze(&w, 0, Microsecond)
	go func() {
		w.Store(1)
		rouse(&w)
	}()
	for w.Load() == 0 {
		doze(&w, 0, Forever)
	}
}

func TestADozeIsASystemCallToTheHost(t *testing.T) {
	if !Calibrate() {
		t.Fatal("the fields were not found")
	}
	var w Word
	defer rouse(&w)
	defer w.Store(1)
	dozer := make(chan *goroutine)
	go func() {
		for dozer <- getg(); w.Load() == 0; {
			doze(&w, 0, Forever)
		}
	}()
	g := <-dozer
	eventually(func() bool { return g.status(statusWord) == statusSyscall })
	runtime.GC() // which scans the dozer's stack
}

func TestASystemCallShowsInTheGoroutine(t *testing.T) {
	var pipe [2]int
	if err := syscall.Pipe(pipe[:]); err != nil || !Calibrate() {
		t.Fatal("no pipe, or the fields were not found:", err)
	}
	reader, ended := make(chan *goroutine), make(chan error)
	go func() {
		reader <- getg()
		_, err := syscall.Read(pipe[0], make([]byte, 1))
		ended <- errors.Join(err, syscall.Close(pipe[0]))
	}()
	g := <-reader
	eventually(func() bool { return g.status(statusWord) == statusSyscall })
	if err := errors.Join(syscall.Close(pipe[1]), <-ended); err != nil {
		t.Error(err)
	}
}

// The files of package runtime cannot import package syscall, so they spell these out.
func TestKernelNumbersAreThoseOfPackageSyscall(t *testing.T) {
	want := map[string]int{
		"sysIoctl": syscall.SYS_IOCTL, "sysFstat": syscall.SYS_FSTAT, "sysWaitid": syscall.SYS_WAITID, "sysGetcwd": syscall.SYS_GETCWD,
		"sysGetsockname": syscall.SYS_GETSOCKNAME, "sysGetpeername": syscall.SYS_GETPEERNAME, "sysGetsockopt": syscall.SYS_GETSOCKOPT,
		"noHang": syscall.WNOHANG, "exited": syscall.WEXITED, "noWait": syscall.WNOWAIT,
		"unix": syscall.AF_UNIX, "inet6": syscall.AF_INET6, "socketLevel": syscall.SOL_SOCKET, "peerCredentials": syscall.SO_PEERCRED,
	}
	is := map[string]string{"amd64": "0", "arm64": "0"}
	is[runtime.GOARCH] = "1"
	here := strings.NewReplacer("goarch.IsAmd64", is["amd64"], "goarch.IsArm64", is["arm64"])
	for _, path := range []string{"../../search/kernel_linux.go", "../../hooks/workdir.go"} {
		for node := range ast.Preorder(parse(t, path)) {
			spec, _ := node.(*ast.ValueSpec)
			for i := 0; spec != nil && i < len(spec.Values); i++ {
				name := spec.Names[i].Name
				if number, listed := want[name]; listed {
					got, err := types.Eval(token.NewFileSet(), nil, token.NoPos, here.Replace(types.ExprString(spec.Values[i])))
					if err != nil || got.Value.String() != strconv.Itoa(number) {
						t.Errorf("%s is %v (%v), want %d", name, got.Value, err, number)
					}
					delete(want, name)
				}
			}
		}
	}
	if len(want) > 0 {
		t.Errorf("not found: %v", want)
	}
}
