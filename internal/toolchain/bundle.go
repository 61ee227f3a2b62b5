package toolchain

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
)

// internalPath is the import path of the root of the bundled sources.
const internalPath = "github.com/baton/baton/internal"

// A fileSet maps paths below GOROOT/src, with forward slashes, to contents.
type fileSet map[string][]byte

// A bundle is the core's packages, turned into files of package runtime.
type bundle struct {
	fset   *token.FileSet
	byPath map[string]*corePackage // by import path
	byName map[string]*corePackage
	files  fileSet
}

// A corePackage is one package of a bundle.
type corePackage struct {
	path, name string
	sources    []*source
	info       *types.Info    // non-nil once checking has begun
	types      *types.Package // non-nil once checking has ended
}

// bundledName returns what package pkg's name is called inside package runtime.
// Names that begin with Baton are for other packages to use, and stay as they are.
func bundledName(pkg, name string) string {
	if strings.HasPrefix(name, "Baton") {
		return name
	}
	return "baton_" + pkg + "_" + name
}

// newBundle bundles every package in core.
func newBundle(core fs.FS) (*bundle, error) {
	b := &bundle{
		fset:   token.NewFileSet(),
		byPath: map[string]*corePackage{},
		byName: map[string]*corePackage{},
		files:  fileSet{},
	}
	if err := eachSource(core, b.add); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(b.byName)) {
		pkg := b.byName[name]
		if err := b.check(pkg); err != nil {
			return nil, err
		}
		for _, s := range pkg.sources {
			if err := b.emit(pkg, s); err != nil {
				return nil, err
			}
		}
	}
	return b, nil
}

// eachSource visits, in lexical order, the non-test Go and assembly files that
// the go command would see in fsys.
func eachSource(fsys fs.FS, visit func(name string, text []byte) error) error {
	return fs.WalkDir(fsys, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case d.IsDir() && d.Name() == "testdata":
			return fs.SkipDir
		case d.IsDir() || !isGoSource(name) && path.Ext(name) != ".s":
			return nil
		}
		text, err := fs.ReadFile(fsys, name)
		if err != nil {
			return err
		}
		return visit(name, text)
	})
}

func isGoSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
}

// add parses one file and files it under its package, unless its build
// constraint keeps it out of the runtime.
func (b *bundle) add(name string, text []byte) error {
	if path.Ext(name) == ".s" {
		b.addAssembly(name, string(text))
		return nil
	}
	s, err := parseSource(b.fset, path.Join("internal", name), text)
	if err != nil {
		return err
	}
	if included, err := reduceConstraint(s); err != nil || !included {
		return err
	}
	importPath, pkgName := path.Join(internalPath, path.Dir(name)), s.tree.Name.Name
	pkg := b.byPath[importPath]
	if pkg != b.byName[pkgName] {
		return s.errorAt(s.tree.Package, "bundled directories and package names must pair one to one, and package "+pkgName+" breaks that")
	}
	if pkg == nil {
		pkg = &corePackage{path: importPath, name: pkgName}
		b.byPath[importPath], b.byName[pkgName] = pkg, pkg
	}
	pkg.sources = append(pkg.sources, s)
	return nil
}

// addAssembly bundles an assembly file whose only constraint is runtimeTag. Such a
// file names no symbols but its own package's, which its directory is named for.
func (b *bundle) addAssembly(name, text string) {
	if text, ok := strings.CutPrefix(text, "//go:build "+runtimeTag+"\n"); ok {
		pkg := path.Base(path.Dir(name))
		b.files["runtime/"+bundledName(pkg, path.Base(name))] = []byte("\n" + strings.ReplaceAll(text, "·", "·"+bundledName(pkg, "")))
	}
}

// check resolves the names in pkg and in the bundled packages that it imports.
func (b *bundle) check(pkg *corePackage) error {
	if pkg.types != nil {
		return nil
	}
	if pkg.info != nil {
		return fmt.Errorf("import cycle through %s", pkg.path)
	}
	pkg.info = &types.Info{
		Defs:   map[*ast.Ident]types.Object{},
		Uses:   map[*ast.Ident]types.Object{},
		Types:  map[ast.Expr]types.TypeAndValue{},
		Scopes: map[ast.Node]*types.Scope{},
	}
	var trees []*ast.File
	for _, s := range pkg.sources {
		trees = append(trees, s.tree)
		for _, spec := range s.tree.Imports {
			dep := importPath(spec)
			if imported := b.byPath[dep]; imported != nil {
				if err := b.check(imported); err != nil {
					return err
				}
			} else if strings.HasPrefix(dep, path.Dir(internalPath)) {
				return s.errorAt(spec.Pos(), "imports "+dep+", which has no file that can be bundled")
			}
		}
	}
	// Type errors are expected: the runtime's names are undeclared here, and
	// files for different systems declare the same names. The compiler reports
	// the real ones.
	config := types.Config{Importer: b, Error: func(error) {}}
	pkg.types, _ = config.Check(pkg.path, b.fset, trees, pkg.info)
	return nil
}

// Import implements [types.Importer]. The checker stands in an empty package
// for each one that is refused here.
func (b *bundle) Import(importPath string) (*types.Package, error) {
	if pkg := b.byPath[importPath]; pkg != nil {
		return pkg.types, nil
	}
	if importPath == "unsafe" {
		return types.Unsafe, nil
	}
	return nil, errors.New("not bundled")
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// emit renames s and adds it to the bundle's files.
func (b *bundle) emit(pkg *corePackage, s *source) error {
	base := path.Base(s.name)
	name := bundledName(pkg.name, base)
	if nameConstrains(name) && !nameConstrains(base) {
		return fmt.Errorf("%s: bundled as %s, its name would become a build constraint; rename the file", s.name, name)
	}
	r := renamer{bundle: b, pkg: pkg, source: s}
	if err := r.rename(); err != nil {
		return err
	}
	text, err := s.edited()
	b.files["runtime/"+name] = text
	return err
}

// qualify gives each pkg.Name in a fragment of Go its bundled name.
func (b *bundle) qualify(fragment string) (string, error) {
	var out strings.Builder
	done := 0
	all := words(fragment)
	for i := 0; i+2 < len(all); i++ {
		pkg, name := b.byName[all[i].text], all[i+2]
		if pkg == nil || all[i+1].text != "." || !token.IsExported(name.text) || i > 0 && all[i-1].text == "." {
			continue
		}
		if pkg.types.Scope().Lookup(name.text) == nil {
			return "", fmt.Errorf("package %s does not declare %s", pkg.name, name.text)
		}
		out.WriteString(fragment[done:all[i].offset] + bundledName(pkg.name, name.text))
		done = name.offset + len(name.text)
	}
	return out.String() + fragment[done:], nil
}
