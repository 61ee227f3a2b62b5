package toolchain

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"io/fs"
	"maps"
	"slices"
	"strconv"
)

// A patcher collects edits to the files of one GOROOT/src.
type patcher struct {
	src     fs.FS
	fset    *token.FileSet
	sources map[string]*source
}

// A misfitError says that Go's source is not what the hooks expect.
type misfitError struct{ error }

// patch applies hooks, the keep-native rule and more to src, and returns the files
// that changed. It reports every hook that does not fit, in a misfitError.
func patch(src fs.FS, hooks []Hook, b *bundle, more ...func(*patcher) error) (fileSet, error) {
	p := patcher{src: src, fset: token.NewFileSet(), sources: map[string]*source{}}
	var misfits []error
	for _, h := range hooks {
		qualified, err := h.qualified(b)
		if err != nil {
			return nil, fmt.Errorf("hook for %s%s in %s: %w", h.Func, h.Struct, h.File, err)
		}
		misfits = append(misfits, p.apply(qualified))
	}
	keepNative, err := b.qualify(keepNativeCall)
	if err != nil {
		return nil, err
	}
	misfits = append(misfits, p.keepRuntimeNative(keepNative))
	for _, edit := range more {
		misfits = append(misfits, edit(&p))
	}
	if err := errors.Join(misfits...); err != nil {
		return nil, misfitError{err}
	}

	files := fileSet{}
	for _, name := range slices.Sorted(maps.Keys(p.sources)) {
		if s := p.sources[name]; len(s.edits) > 0 {
			if files[name], err = s.edited(); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// qualified checks h, and returns it with bundled names in its inserted text.
func (h Hook) qualified(b *bundle) (Hook, error) {
	if !h.wellFormed() {
		return h, errors.New("want File, and either Func with Enter, Leave or Call and With, or Struct with Field")
	}
	for _, text := range []*string{&h.Enter, &h.Leave, &h.With, &h.Field} {
		var err error
		if *text, err = b.qualify(*text); err != nil {
			return h, err
		}
	}
	return h, nil
}

func (p *patcher) open(name string) (*source, error) {
	if s := p.sources[name]; s != nil {
		return s, nil
	}
	text, err := fs.ReadFile(p.src, name)
	if err != nil {
		return nil, err
	}
	s, err := parseSource(p.fset, name, text)
	if err != nil {
		return nil, err
	}
	p.sources[name] = s
	return s, nil
}

func (p *patcher) apply(h Hook) error {
	s, err := p.open(h.File)
	if err != nil {
		return err
	}
	if h.Import != "" {
		s.insert(s.tree.Name.End(), "; import "+strconv.Quote(h.Import))
	}
	if h.Struct != "" {
		return addFields(s, h.Struct, h.Field)
	}
	fn := findFunc(s, h.Func)
	if fn == nil {
		return fmt.Errorf("%s: no %s", s.name, h.Func)
	}
	if h.Enter != "" {
		s.insert(fn.Body.Lbrace+1, " "+h.Enter+";")
	}
	if h.Leave != "" {
		if fn.Type.Results != nil {
			return s.errorAt(fn.Pos(), fn.Name.Name+" has results, so it cannot take a Leave hook")
		}
		insertAtExits(s, fn.Body, h.Leave)
	}
	if h.Call != "" && !redirectCalls(s, fn.Body, h.Call, h.With) {
		return s.errorAt(fn.Pos(), fn.Name.Name+" does not call "+h.Call)
	}
	return nil
}

func findFunc(s *source, declaration string) *ast.FuncDecl {
	for _, decl := range s.tree.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && sameWords(s.slice(fn.Pos(), fn.Body.Lbrace), declaration) {
			return fn
		}
	}
	return nil
}

// insertAtExits puts statements wherever control leaves body. They get a block
// of their own, so that no goto jumps over a variable that they declare.
func insertAtExits(s *source, body *ast.BlockStmt, statements string) {
	block := "{ " + statements + " }"
	ast.Inspect(body, func(n ast.Node) bool {
		if _, ok := n.(*ast.ReturnStmt); ok {
			s.insert(n.Pos(), block+"; ")
		}
		_, nested := n.(*ast.FuncLit)
		return !nested
	})
	s.insert(body.Rbrace, "; "+block+" ")
}

func redirectCalls(s *source, body *ast.BlockStmt, from, to string) (found bool) {
	for n := range ast.Preorder(body) {
		if call, ok := n.(*ast.CallExpr); ok && sameWords(s.slice(call.Fun.Pos(), call.Fun.End()), from) {
			s.replace(call.Fun.Pos(), call.Fun.End(), to)
			found = true
		}
	}
	return found
}

func addFields(s *source, name, fields string) error {
	st := findStruct(s, name)
	if st == nil {
		return fmt.Errorf("%s: no struct type %s", s.name, name)
	}
	// A struct allows no empty declaration, so the text joins the last field,
	// where one more semicolon is right however the struct is laid out.
	if list := st.Fields.List; len(list) > 0 {
		s.insert(list[len(list)-1].End(), "; "+fields)
	} else {
		s.insert(st.Fields.Closing, fields+"; ")
	}
	return nil
}

func findStruct(s *source, name string) *ast.StructType {
	for _, decl := range s.tree.Decls {
		gen, ok := decl.(*ast.GenDecl)
		if !ok {
			continue
		}
		for _, spec := range gen.Specs {
			if t, ok := spec.(*ast.TypeSpec); ok && t.Name.Name == name {
				st, _ := t.Type.(*ast.StructType)
				return st
			}
		}
	}
	return nil
}
