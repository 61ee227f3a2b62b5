//go:build !baton

package host

// These pin what no program can observe, by reading the source of package runtime. When a
// Go release fails one, read what has changed against the files that the test names.

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func parse(t *testing.T, path string) *ast.File {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// A source holds functions of all systems, and maps each linkname to its local name.
type source struct {
	funcs     []*ast.FuncDecl
	linknames map[string]string
}

func readSource(t *testing.T, pattern string) source {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatal("no files match", pattern, err)
	}
	s := source{linknames: map[string]string{}}
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file := parse(t, path)
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && file.Name.Name != "main" {
				s.funcs = append(s.funcs, fn)
			}
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if words := strings.Fields(comment.Text); words[0] == "//go:linkname" {
					s.linknames[append(words, "runtime."+words[1])[2]] = words[1]
				}
			}
		}
	}
	return s
}

// signature writes all pointers alike.
func (s source) signature(name string) (parts []string) {
	for _, fn := range s.funcs {
		if fn.Name.Name != name || fn.Recv != nil {
			continue
		}
		for _, list := range []*ast.FieldList{fn.Type.Params, fn.Type.Results} {
			for i := 0; list != nil && i < len(list.List); i++ {
				kind := types.ExprString(list.List[i].Type)
				if kind[0] == '*' {
					kind = "unsafe.Pointer"
				}
				parts = append(parts, slices.Repeat([]string{kind}, max(len(list.List[i].Names), 1))...)
			}
			parts = append(parts, ";")
		}
		break
	}
	return parts
}

// find returns, in order, each word but "" that match makes of a node in a function.
func (s source) find(match func(function string, node ast.Node) string) string {
	found := map[string]bool{}
	for _, fn := range s.funcs {
		for node := range ast.Preorder(fn) {
			found[match(fn.Name.Name, node)] = true
		}
	}
	delete(found, "")
	return strings.Join(slices.Sorted(maps.Keys(found)), " ")
}

func TestGoSource(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	rt := readSource(t, filepath.Join(strings.TrimSpace(string(root)), "src", "runtime", "*.go"))
	for name, test := range map[string]func(*testing.T, source){
		"linknames": testLinknames, "goroutine fields": testGoroutineFields, "observers": testObservers, "own channels": testOwnChannels,
		"hand-off": testHandOff, "calls": testCalls,
	} {
		t.Run(name, func(t *testing.T) { test(t, rt) })
	}
}

// The linker checks a linkname's name, and not its type.
func testLinknames(t *testing.T, rt source) {
	lib := readSource(t, "lib_*.go")
	for target, local := range lib.linknames {
		if got, want := lib.signature(local), rt.signature(rt.linknames[target]); !slices.Equal(got, want) {
			t.Errorf("%s has the signature %v, and the runtime opens %s as %v", local, got, target, want)
		}
	}
}

// trade, restart, EndTask and Peculiar stand in for these functions, and must account for
// each field of a goroutine that they use.
func testGoroutineFields(t *testing.T, rt source) {
	for function, known := range map[string]string{
		"execute":  "ditWanted m preempt sched stack stackguard0 syncSafePoint waitsince",
		"park_m":   "bubble",
		"goexit1":  "bubble",
		"goexit0":  "secret stack",
		"gdestroy": "_defer _panic bubble fipsOnlyBypass gcAssistBytes labels lockedm m paniconfault param preemptStop secret stack timer waitreason writebuf",
		"newproc1": "ancestors bubble ditWanted fipsOnlyBypass goid gopc goroutineProfiled labels parentGoid racectx raceignore " +
			"runningCleanups sched secret stack startpc stktopsp trace tracking trackingSeq waitreason",
	} {
		used := rt.find(func(in string, node ast.Node) string {
			if field, ok := node.(*ast.SelectorExpr); ok && in == function && slices.Contains([]string{"gp", "newg"}, types.ExprString(field.X)) {
				return field.Sel.Name
			}
			return ""
		})
		for _, field := range strings.Split(used, " ") {
			if !slices.Contains(strings.Fields(known), field) {
				t.Errorf("%s uses the field %q", function, field)
			}
		}
	}
}

// trade stores a status with no compare-and-swap, unless one of these may be at work: the
// collector, the tracer, or one that takes only goroutines in system calls.
func testObservers(t *testing.T, rt source) {
	got := rt.find(func(in string, node ast.Node) string {
		if id, ok := node.(*ast.Ident); ok && (id.Name == "suspendG" || id.Name == "castogscanstatus") && id.Name != in {
			return in
		}
		return ""
	})
	if want := "markroot setBlockOnExitSyscall suspendG traceAdvance"; got != want {
		t.Errorf("these lock another goroutine's status: %s; want %s", got, want)
	}
}

// See largestCount in package hooks.
func testOwnChannels(t *testing.T, rt source) {
	sizes := rt.find(func(_ string, node ast.Node) string {
		if call, ok := node.(*ast.CallExpr); ok && len(call.Args) == 2 && types.ExprString(call.Fun) == "make" {
			if _, ok := call.Args[0].(*ast.ChanType); ok {
				return types.ExprString(call.Args[1])
			}
		}
		return ""
	})
	for _, size := range strings.Split(sizes, " ") {
		if _, err := strconv.ParseUint(size, 10, 8); err != nil {
			t.Errorf("the runtime makes a channel of capacity %q", size)
		}
	}
}

// IdleQuietly must leave a P to handoffp in each case for which that has a use for it.
func testHandOff(t *testing.T, rt source) {
	got := rt.find(func(in string, node ast.Node) string {
		if branch, ok := node.(*ast.IfStmt); ok && in == "handoffp" {
			return strings.ReplaceAll(types.ExprString(branch.Cond), " ", "")
		}
		return ""
	})
	if n := len(strings.Fields(got)); n != 11 {
		t.Errorf("handoffp has %d different conditions, want 11: %s", n, got)
	}
}

// HoldHeap rests on the first of these. By the second, no signal preempts bundled code
// between two calls, so it may use its thread's P there. By the third, a doze holds no P.
func testCalls(t *testing.T, rt source) {
	for function, want := range map[string]string{
		"stopTheWorldWithSema": "lock(&sched.lock)",
		"isAsyncSafePoint":     `stringslite.HasPrefix(name, "runtime.")`,
		"entersyscallblock":    "handoffp(releasep())",
	} {
		if rt.find(func(in string, node ast.Node) string {
			if call, ok := node.(*ast.CallExpr); ok && in == function && types.ExprString(call) == want {
				return in
			}
			return ""
		}) == "" {
			t.Errorf("%s does not call %s", function, want)
		}
	}
}
