package toolchain

import (
	"fmt"
	"go/ast"
	"io/fs"
	"regexp"
	"strings"

	"github.com/baton/baton/internal/core/event"
)

// The functions of sync/atomic have no bodies to hook. Deterministic mode renames each
// F to rawF, wherever it is declared or defined, and adds an F that takes a step first.
// The compiler calls that only with NoIntrinsics.

// NoIntrinsics is the compiler flag without which atomic operations are no steps.
const NoIntrinsics = "-d=ssa/intrinsics/off"

func (p *patcher) wrapAtomics() error {
	for _, name := range []string{"sync/atomic/doc.go", "sync/atomic/doc_64.go"} {
		s, err := p.open(name)
		if err != nil {
			return err
		}
		s.insert(s.tree.Name.End(), `; import "runtime"`)
		for _, decl := range s.tree.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body == nil {
				s.insert(fn.Name.Pos(), "raw")
				s.insert(fn.End(), "; "+s.slice(fn.Pos(), fn.End())+atomicBody(fn))
			}
		}
	}
	return nil
}

func atomicBody(fn *ast.FuncDecl) string {
	var args []string
	for _, field := range fn.Type.Params.List {
		for _, name := range field.Names {
			args = append(args, name.Name)
		}
	}
	op, verb := event.Store, "return "
	if strings.HasPrefix(fn.Name.Name, "Load") {
		op = event.Load
	} else if strings.HasPrefix(fn.Name.Name, "CompareAndSwap") {
		op = event.CompareAndSwap
	}
	if fn.Type.Results == nil {
		verb = ""
	}
	return fmt.Sprintf(" { runtime.BatonAtomic(%d, runtime.BatonAddress(%s)); %sraw%s(%s) }", op, args[0], verb, fn.Name.Name, strings.Join(args, ", "))
}

var (
	atomicSymbol = regexp.MustCompile(`(?m)(^TEXT ·|sync∕atomic·|^//go:linkname \w+ sync/atomic\.|^//go:linkname(?:std)? )([A-Z]\w+$|[A-Z]\w+\()`)
	atomicFiles  = []string{"sync/atomic/doc.go", "sync/atomic/asm.s", "runtime/race_amd64.s", "runtime/race_arm64.s", "runtime/race.go", "runtime/atomic_pointer.go"}
)

// renameAtomics adds the files that define the functions to files.
func renameAtomics(src fs.FS, files fileSet) (err error) {
	for _, name := range atomicFiles {
		text := files[name]
		if text == nil {
			if text, err = fs.ReadFile(src, name); err != nil {
				return misfitError{err}
			}
		}
		files[name] = atomicSymbol.ReplaceAll(text, []byte("${1}raw$2"))
	}
	return nil
}
