package toolchain

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// A renamer moves one file of a bundled package into package runtime.
//
// The type checker skips parts of expressions that involve the runtime's
// undeclared names, so its records alone are not enough. Syntax decides which
// identifiers are looked up in a scope at all (fields, methods and labels are
// not), and the checker's scopes resolve those that it left no record of.
type renamer struct {
	*source
	bundle *bundle
	pkg    *corePackage
	errs   []error
}

func (r *renamer) rename() error {
	r.replace(r.tree.Name.Pos(), r.tree.Name.End(), "runtime")
	r.renameLinknames()
	for _, decl := range r.tree.Decls {
		if gen, ok := decl.(*ast.GenDecl); ok && gen.Tok == token.IMPORT {
			r.dropBundledImports(gen)
			continue
		}
		ast.PreorderStack(decl, nil, r.visit)
	}
	return errors.Join(r.errs...)
}

func (r *renamer) dropBundledImports(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		if r.bundle.byPath[importPath(spec.(*ast.ImportSpec))] == nil {
			continue
		}
		if decl.Lparen.IsValid() {
			r.replace(spec.Pos(), spec.End(), "")
		} else {
			r.replace(decl.Pos(), decl.End(), "")
		}
	}
}

// renameLinknames keeps each //go:linkname pointing at its local declaration.
func (r *renamer) renameLinknames() {
	const pragma = "//go:linkname "
	for _, group := range r.tree.Comments {
		for _, c := range group.List {
			args, ok := strings.CutPrefix(c.Text, pragma)
			local, _, _ := strings.Cut(args, " ")
			if ok && r.pkg.types.Scope().Lookup(local) != nil {
				r.insert(c.Pos()+token.Pos(len(pragma)), bundledName(r.pkg.name, ""))
			}
		}
	}
}

func (r *renamer) visit(n ast.Node, stack []ast.Node) bool {
	switch n := n.(type) {
	case *ast.StructType:
		r.refuseEmbedding(n)
	case *ast.SelectorExpr:
		if name := r.qualifiedName(n); name != "" {
			r.replace(n.Pos(), n.End(), name)
			return false
		}
	case *ast.Ident:
		if !r.inScopePosition(n, stack) {
			break
		}
		if name := r.packageLevelName(n); name != "" {
			r.replace(n.Pos(), n.End(), name)
		}
	}
	return true
}

// resolve returns the object that id declares or refers to, if any.
func (r *renamer) resolve(id *ast.Ident) types.Object {
	if obj := r.pkg.info.Uses[id]; obj != nil {
		return obj
	}
	if obj, recorded := r.pkg.info.Defs[id]; recorded {
		return obj
	}
	_, obj := r.pkg.info.Scopes[r.tree].Innermost(id.Pos()).LookupParent(id.Name, id.Pos())
	return obj
}

// packageLevelName returns id's bundled name, or "" if it keeps its own.
func (r *renamer) packageLevelName(id *ast.Ident) string {
	obj := r.resolve(id)
	if obj == nil || obj.Pkg() == nil || r.bundle.byPath[obj.Pkg().Path()] == nil || obj.Pkg().Scope().Lookup(id.Name) != obj {
		return ""
	}
	return bundledName(obj.Pkg().Name(), id.Name)
}

// qualifiedName returns the bundled name for pkg.Name, or "" for any other selector.
func (r *renamer) qualifiedName(sel *ast.SelectorExpr) string {
	if id, ok := sel.X.(*ast.Ident); ok {
		if name, ok := r.resolve(id).(*types.PkgName); ok && r.bundle.byPath[name.Imported().Path()] != nil {
			return bundledName(name.Imported().Name(), sel.Sel.Name)
		}
	}
	return ""
}

// inScopePosition reports whether id, whose ancestors are stack, is of the kind
// that a scope declares: not a field, a method or a label.
func (r *renamer) inScopePosition(id *ast.Ident, stack []ast.Node) bool {
	switch parent := stack[len(stack)-1].(type) {
	case *ast.SelectorExpr:
		return id != parent.Sel
	case *ast.FuncDecl:
		return parent.Recv == nil
	case *ast.LabeledStmt, *ast.BranchStmt:
		return false
	case *ast.Field:
		_, inSignature := stack[len(stack)-3].(*ast.FuncType)
		return id == parent.Type || inSignature
	case *ast.KeyValueExpr:
		return id != parent.Key || r.keysAreValues(stack[len(stack)-2].(*ast.CompositeLit))
	}
	return true
}

// keysAreValues tells a map, slice or array literal from a struct literal. A
// literal of one of the runtime's own types counts as a struct.
func (r *renamer) keysAreValues(lit *ast.CompositeLit) bool {
	switch lit.Type.(type) {
	case *ast.ArrayType, *ast.MapType:
		return true
	}
	for _, expr := range []ast.Expr{lit, lit.Type} {
		if t := r.pkg.info.Types[expr].Type; t != nil {
			switch t.Underlying().(type) {
			case *types.Array, *types.Slice, *types.Map:
				return true
			}
		}
	}
	return false
}

// refuseEmbedding reports embedded fields whose type is renamed: the field's
// name would change with it, in selectors that cannot all be resolved.
func (r *renamer) refuseEmbedding(st *ast.StructType) {
	for _, field := range st.Fields.List {
		if len(field.Names) == 0 && r.isRenamedType(field.Type) {
			r.errs = append(r.errs, r.errorAt(field.Pos(), "cannot bundle the embedded field "+types.ExprString(field.Type)+"; give it a name"))
		}
	}
}

func (r *renamer) isRenamedType(t ast.Expr) bool {
	switch t := t.(type) {
	case *ast.StarExpr:
		return r.isRenamedType(t.X)
	case *ast.IndexExpr:
		return r.isRenamedType(t.X)
	case *ast.IndexListExpr:
		return r.isRenamedType(t.X)
	case *ast.SelectorExpr:
		return r.qualifiedName(t) != ""
	case *ast.Ident:
		return r.packageLevelName(t) != ""
	}
	return false
}
