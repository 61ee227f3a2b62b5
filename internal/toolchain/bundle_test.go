package toolchain

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// files returns a file system of name, text pairs. In the texts, $internal is
// the import path of the bundled sources.
func files(pairs ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for pair := range slices.Chunk(pairs, 2) {
		fsys[pair[0]] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(pair[1], "$internal", internalPath))}
	}
	return fsys
}

func mustBundle(t *testing.T, pairs ...string) *bundle {
	t.Helper()
	b, err := newBundle(files(pairs...))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func wantText(t *testing.T, got []byte, want string) {
	t.Helper()
	if string(got) != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

// In these cases, @ marks each name that must be renamed: @N in the package
// itself, and @q.N in the package that it imports.
func TestBundleRenamesOnlyPackageLevelNames(t *testing.T) {
	const imported = `package q
const N = 1
type Ring[T any] struct{ N T }
type Table map[int]*g
func F() {}`
	for name, marked := range map[string]string{
		"declarations":    `const @c = 1; var @v, _ = @c, @c; type @t int; type @a = @t; func @f() {}; func init() { @f() }; func _() {}`,
		"runtime's names": `func @f(gp *g) { mcall(park_m); getg().m.locks++; lock(&sched.lock) }`,
		"fields and methods": `var @n int; func @run() {}
			type @t struct{ n int; run func(n int) }
			type @i interface{ n(run int) @t; @j }; type @j interface{}
			func (x *@t) n2() { x.n = @n; x.run(@n); getg().n = @n; @run() }
			func (x @t) i() {}`,
		"locals": `var @a, @b, @c, @d, @e int
			func @f(a int) (b int) { _ = @c; c := @c + a + b; for d := range undeclared { _ = d + c }; _ = @d; type e int; var _ e; return }`,
		"locals of unknown type": `var @a, @b, @c int
			func @f() { switch a := unknown(@a).(type) { case *g: use(a); default: use(a) }; select { case b := <-unknown: use(b) }; if c, ok := unknown(); ok { use(c) }; use(@a, @b, @c) }`,
		"labels": `var @l int; func @f() { l: for { @l++; continue l } }`,
		"struct keys": `const @k = 0; type @t struct{ k int }
			var _, _, _, _ = @t{k: @k}, []*@t{{k: @k}}, waitq{k: @k}, []waitq{{k: @k}}`,
		"map and array keys": `const @k = 0; type @m map[int]*g; type @r [2]waitReason
			var _, _, _, _, _ = @m{@k: nil}, [...]waitReason{@k: 1}, map[waitReason]g{@k: {}}, []@r{{@k: 1}}, @q.Table{@k: nil}
			var _ = unknown{f: @m{@k: nil}}`,
		"arguments of unknown functions": `var @a, @b int; type @t struct{}
			func @f() { unknown(@a, &@t{}, @q.N).x[@a].y(@a).(@t).z(); systemstack(func() { b := @a; use(b, func(a int) { use(a, b) }) }); unknown[@t, @q.Ring[@t]](@b); _ = (*unknown)(@a) == unknown[@a:@b] }`,
		"generics": `type @T int; type @box[T any] struct{ v T }
			func (b *@box[T]) get() T { return b.v }
			func @f[T ~int | @n](x T) @box[T] { return @box[T]{v: x} }; type @n string
			var _ = @f[@T]; var _ atomic.Pointer[@box[@T]]; var _ = @q.Ring[@T]{N: @q.N}`,
		"method on a runtime type": `var @a, @b int; func (gp *g) a(b int) { gp.a(@a + b) }`,
		"shadowed package":         `func @f() { @q.F(); q := getg(); q.F() }`,
		"shadowed builtin":         `func @min() {}; func @f() { @min(); _ = max(1, 2) }`,
		"comments and strings":     "// f stays.\n//\n//go:nosplit\nfunc @f() string { return \"f q.N\" /* f */ }",
		"linkname":                 "//go:linkname @f sync.f\nfunc @f() {}\n//go:linkname getg\n",
	} {
		t.Run(name, func(t *testing.T) {
			const head = "\nimport \"internal/runtime/atomic\"\n"
			b := mustBundle(t,
				"core/q/q.go", imported,
				"core/p/p.go", `package p; import "$internal/core/q"`+head+strings.ReplaceAll(marked, "@", ""))
			want := strings.NewReplacer("@q.", "baton_q_", "@", "baton_p_").Replace(marked)
			wantText(t, b.files["runtime/baton_p_p.go"], "package runtime; "+head+want)
		})
	}
}

func TestBundleDropsOnlyItsOwnImports(t *testing.T) {
	b := mustBundle(t,
		"core/sched/s.go", "package sched\nvar N int",
		"hooks/h.go", "package hooks\nimport (\n\"unsafe\"\nours \"$internal/core/sched\" // why\n)\nvar _ = unsafe.Sizeof(ours.N + sched.N)")
	wantText(t, b.files["runtime/baton_hooks_h.go"],
		"package runtime\nimport (\n\"unsafe\"\n // why\n)\nvar _ = unsafe.Sizeof(baton_sched_N + sched.N)")
}

func TestBundleRenamesEachSystemsDeclaration(t *testing.T) {
	const marked = "\ntype @t struct{ n int }; const @n = 1; var @v = @t{n: @n}; func @f(v int) { use(v, @n) }; func (x @t) m(n int) { @f(n) }"
	plain := strings.ReplaceAll(marked, "@", "")
	b := mustBundle(t,
		"core/p/a_linux.go", "package p"+plain,
		"core/p/b.go", "//go:build !linux\n\npackage p"+plain)
	want := "package runtime" + strings.ReplaceAll(marked, "@", "baton_p_")
	wantText(t, b.files["runtime/baton_p_a_linux.go"], want)
	wantText(t, b.files["runtime/baton_p_b.go"], "//go:build !linux\n\n"+want)
}

func TestBundleReducesConstraints(t *testing.T) {
	const dropped = "dropped"
	for constraint, want := range map[string]string{
		"batonruntime":                           "",
		"batonruntime || race":                   "",
		"!batonruntime":                          dropped,
		"!batonruntime && amd64":                 dropped,
		"amd64 && !(batonruntime || race)":       dropped,
		"batonruntime && !linux":                 "//go:build !linux",
		"!batonruntime || linux":                 "//go:build linux",
		"!(batonruntime && !linux)":              "//go:build linux",
		"(linux || race) && batonruntime && cgo": "//go:build (linux || race) && cgo",
	} {
		t.Run(constraint, func(t *testing.T) {
			b := mustBundle(t, "core/p/p.go", "//go:build "+constraint+"\n\npackage p")
			if want != dropped {
				wantText(t, b.files["runtime/baton_p_p.go"], want+"\n\npackage runtime")
			} else if len(b.files) > 0 {
				t.Errorf("kept %q", b.files)
			}
		})
	}
}

func TestBundleRenamesTheRuntimesAssembly(t *testing.T) {
	b := mustBundle(t, "core/p/p.go", "package p", "core/p/f_amd64.s", "//go:build batonruntime\nTEXT ·f(SB)")
	if got := string(b.files["runtime/baton_p_f_amd64.s"]); got != "\nTEXT ·baton_p_f(SB)" {
		t.Errorf("bundled %q", got)
	}
}

func TestBundleLeavesOutTestsAndOtherAssembly(t *testing.T) {
	b := mustBundle(t,
		"core/p/p.go", "package p",
		"core/p/p_test.go", "package p_test",
		"core/p/p_amd64.s", "TEXT",
		"core/p/testdata/main.go", "package main")
	if got := slices.Collect(maps.Keys(b.files)); !slices.Equal(got, []string{"runtime/baton_p_p.go"}) {
		t.Errorf("bundled %q", got)
	}
}

func TestBundleRefuses(t *testing.T) {
	for want, fsys := range map[string]fstest.MapFS{
		`p.go:3: cannot bundle the embedded field \*t`: files("core/p/p.go", "package p\ntype t int\ntype u struct{ *t; mutex }"),
		`embedded field q.T\[int\]`: files(
			"core/q/q.go", "package q; type T[E any] struct{}",
			"core/p/p.go", `package p; import "$internal/core/q"; var _ struct{ q.T[int] }`),
		`p.go:1: imports .*/core/gone`: files("core/p/p.go", `package p; import "$internal/core/gone"`),
		`import cycle`: files(
			"core/p/p.go", `package p; import "$internal/core/q"`,
			"core/q/q.go", `package q; import "$internal/core/p"`),
		`keep it on one line`: files(
			"core/q/q.go", "package q; var N int",
			"core/p/p.go", "package p; import \"$internal/core/q\"; var _ = q.\nN"),
		`one to one`:               files("core/p/p.go", "package p", "hooks/p/p.go", "package p"),
		`baton_p_linux.go.*rename`: files("core/p/linux.go", "package p"),
		`baton_p_test.go.*rename`:  files("core/p/test.go", "package p"),
		`p.go:1: bad //go:build`:   files("core/p/p.go", "//go:build a &&\n\npackage p"),
		`p.go:2:\d+: expected`:     files("core/p/p.go", "package p\nfunc"),
	} {
		if _, err := newBundle(fsys); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("got error %v, want a match for %s", err, want)
		}
	}
}
