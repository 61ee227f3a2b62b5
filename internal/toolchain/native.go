package toolchain

import (
	"errors"
	"go/ast"
	"io/fs"
	"path"
	"slices"
)

// keepNativeCall tells the hooks that the caller's next go statement or
// make(chan) is the runtime's own, and must not be served by baton.
const keepNativeCall = "hooks.KeepNative(); "

// keepRuntimeNative puts call before the statement of each go and make(chan) in
// package runtime, for every system.
func (p *patcher) keepRuntimeNative(call string) error {
	names, err := fs.Glob(p.src, "runtime/*.go")
	if err != nil {
		return err
	}
	var errs []error
	for _, name := range names {
		if !isGoSource(name) {
			continue
		}
		s, err := p.open(name)
		if err != nil {
			return err
		}
		if s.tree.Name.Name != "runtime" { // a generator
			continue
		}
		ast.PreorderStack(s.tree, nil, func(n ast.Node, stack []ast.Node) bool {
			if !createsGoroutineOrChannel(n) {
				return true
			}
			if stmt := plainStatement(n, stack); stmt != nil {
				s.insert(stmt.Pos(), call)
			} else {
				errs = append(errs, s.errorAt(n.Pos(), "make(chan) is not in a plain statement, so it cannot be kept native"))
			}
			return true
		})
	}
	return errors.Join(errs...)
}

// yieldToHost keeps the runtime's own calls of Gosched, which come at the collector's
// times, out of the schedule. The files have been opened by keepRuntimeNative.
func (p *patcher) yieldToHost() error {
	for name, s := range p.sources {
		for _, decl := range s.tree.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && path.Dir(name) == "runtime" {
				redirectCalls(s, fn.Body, "Gosched", bundledName("search", "YieldToHost"))
			}
		}
	}
	return nil
}

func createsGoroutineOrChannel(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.GoStmt:
		return true
	case *ast.CallExpr:
		if fun, ok := n.Fun.(*ast.Ident); ok && fun.Name == "make" && len(n.Args) > 0 {
			_, isChan := n.Args[0].(*ast.ChanType)
			return isChan
		}
	}
	return false
}

// plainStatement returns the innermost statement that holds n, provided that a
// statement put before it would run exactly once each time n does. That rules
// out package-level initialisers and the headers of if, for, switch and select.
func plainStatement(n ast.Node, ancestors []ast.Node) ast.Stmt {
	for _, parent := range slices.Backward(ancestors) {
		stmt, ok := n.(ast.Stmt)
		if !ok {
			n = parent
			continue
		}
		switch stmt.(type) {
		case *ast.GoStmt, *ast.AssignStmt, *ast.DeclStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.SendStmt, *ast.DeferStmt:
		default:
			return nil
		}
		switch parent := parent.(type) {
		case *ast.BlockStmt, *ast.CaseClause, *ast.LabeledStmt:
			return stmt
		case *ast.CommClause:
			if stmt != parent.Comm {
				return stmt
			}
		}
		return nil
	}
	return nil
}
