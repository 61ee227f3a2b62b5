package core

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// A package imports only those of a lower layer.
var layers = map[string]int{"event": -1, "host": 0, "strategy": 1, "recorder": 1, "runq": 1, "timer": 1, "sched": 2, "poll": 3, "channel": 3, "sema": 3}

func eachFile(t *testing.T, visit func(pkg, name string, file *ast.File)) {
	names, err := filepath.Glob("*/*.go")
	if err != nil || len(names) == 0 {
		t.Fatal("no files", err)
	}
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		if pkg := filepath.Dir(name); pkg != "host" && !strings.HasSuffix(name, "_test.go") {
			visit(pkg, name, file)
		}
	}
}

func TestImportsPointOneWay(t *testing.T) {
	eachFile(t, func(pkg, name string, file *ast.File) {
		for _, spec := range file.Imports {
			dep := strings.Trim(spec.Path.Value, `"`)
			layer, inCore := layers[path.Base(dep)]
			// Only what is never bundled into package runtime can import more.
			if inCore && layer >= layers[pkg] || !inCore && dep != "unsafe" && dep != "math/bits" && !strings.HasSuffix(name, "library.go") {
				t.Errorf("%s imports %s", name, dep)
			}
		}
	})
}

// See host/slice.go.
func TestNoBuiltinReportsToTheRaceDetector(t *testing.T) {
	eachFile(t, func(_, name string, file *ast.File) {
		for node := range ast.Preorder(file) {
			if id, ok := node.(*ast.Ident); ok && (id.Name == "append" || id.Name == "copy") {
				t.Errorf("%s uses %s", name, id.Name)
			}
		}
	})
}
