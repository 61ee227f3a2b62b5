package toolchain

import (
	"errors"
	"regexp"
	"strings"
	"testing"
)

// patchFile patches a runtime whose only file, runtime/x.go, holds body.
func patchFile(t *testing.T, body string, hooks ...Hook) ([]byte, error) {
	t.Helper()
	b := mustBundle(t,
		"hooks/h.go", "package hooks; func KeepNative() {}; func H() {}",
		"core/sched/s.go", "package sched; type G int; var lock int")
	for i := range hooks {
		hooks[i].File = "runtime/x.go"
	}
	patched, err := patch(files("runtime/x.go", "package runtime\n"+body), hooks, b)
	return patched["runtime/x.go"], err
}

// In these cases, «text» marks what must be inserted and ‹text› what must go.
func TestPatchEditsInPlace(t *testing.T) {
	for name, c := range map[string]struct {
		marked string
		hooks  []Hook
	}{
		"enter, with a declaration spaced otherwise": {
			"func f(a int, // why\n\tb *g) bool {« if baton_hooks_H(a) { return true };» // note\n\treturn false\n}",
			[]Hook{{Func: "func f(a int, b * g) bool", Enter: "if hooks.H(a) { return true }"}},
		},
		"method": {
			"func (a t) f() {}\nfunc (a *u) f() {« x();»}",
			[]Hook{{Func: "func (a *u) f()", Enter: "x()"}},
		},
		"leave": {
			"func f() {\n\tif a { «{ x() }; »return }\n\tg(func() { return })\nl:\n\t«{ x() }; »return\n«; { x() } »}",
			[]Hook{{Func: "func f()", Leave: "x()"}},
		},
		"rows in table order": {
			"func f() {« a(); b();; { c() } »}",
			[]Hook{{Func: "func f()", Enter: "a()"}, {Func: "func f()", Enter: "b()", Leave: "c()"}},
		},
		"call": {
			"func f() { ‹x›«baton_hooks_H»(‹x›«baton_hooks_H»(1)); m.x(); use(x, func() { ‹x›«baton_hooks_H»() }) }\nfunc g() { x() }",
			[]Hook{{Func: "func f()", Call: "x", With: "hooks.H"}},
		},
		"method call": {
			"func f() { ‹m.x›«y»(); x() }",
			[]Hook{{Func: "func f()", Call: "m.x", With: "y"}},
		},
		"fields": {
			"type g struct {\n\ta int«; b *baton_sched_G; c int» // note\n}\ntype (e struct{«d int; »})",
			[]Hook{{Struct: "g", Field: "b *sched.G"}, {Struct: "g", Field: "c int"}, {Struct: "e", Field: "d int"}},
		},
		"the runtime's own sched": {
			`func f() {« use(sched.lock, gp.sched.G, "sched.G", abi.G);»}`,
			[]Hook{{Func: "func f()", Enter: `use(sched.lock, gp.sched.G, "sched.G", abi.G)`}},
		},
		"the runtime's goroutines and channels": {
			`func f() {
				_ = make([]chan int, 1)
				«!»c := make(chan int)
				«!!»var a, b = make(chan int), make(<-chan int)
				«!»go func() { «!»go g() }()
				switch { case true: «!!»go h(make(chan int)) }
				select { case <-c: l: «!»go g() }
			}`,
			nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			marked := strings.ReplaceAll(c.marked, "!", "baton_hooks_KeepNative(); ")
			before := regexp.MustCompile(`«[^»]*»|[‹›]`).ReplaceAllString(marked, "")
			after := regexp.MustCompile(`‹[^›]*›|[«»]`).ReplaceAllString(marked, "")
			got, err := patchFile(t, before, c.hooks...)
			if err != nil {
				t.Fatal(err)
			}
			wantText(t, got, "package runtime\n"+after)
		})
	}
}

func TestKeepNativeIsOnlyForPackageRuntime(t *testing.T) {
	const body = "; func f() { go f() }"
	patched, err := patch(files(
		"runtime/a_plan9.go", "package runtime"+body,
		"runtime/a_test.go", "package runtime"+body,
		"runtime/mkgen.go", "package main"+body,
		"runtime/plain.go", "package runtime",
		"runtime/pprof/p.go", "package pprof"+body,
	), nil, mustBundle(t, "hooks/h.go", "package hooks; func KeepNative() {}"))
	if err != nil || len(patched) != 1 || patched["runtime/a_plan9.go"] == nil {
		t.Errorf("patched %q, with error %v; want only a_plan9.go", patched, err)
	}
}

func TestPatchReportsEveryMisfit(t *testing.T) {
	_, err := patchFile(t, `func f(a int) int { return 0 }
		func asm()
		type n int
		var c = make(chan int)
		func g() { for c := make(chan int); ; {} }
		func h() { select { case c <- make(chan int): } }
		func i() { if make(chan int) == nil {} }`,
		Hook{Func: "func f(b int) int", Enter: "x()"},
		Hook{Func: "func f(a int)", Enter: "x()"},
		Hook{Func: "func asm()", Enter: "x()"},
		Hook{Func: "func f(a int) int", Leave: "x()"},
		Hook{Func: "func f(a int) int", Call: "x", With: "y"},
		Hook{Struct: "n", Field: "a int"},
	)
	if _, ok := errors.AsType[misfitError](err); !ok {
		t.Errorf("got %T, want a misfitError", err)
	}
	wantError(t, err, "no func f(b int) int\n", "no func f(a int)\n", "no func asm()", "x.go:2: f has results",
		"f does not call x", "no struct type n", "x.go:5: make", "x.go:6: make", "x.go:7: make", "x.go:8: make")
}

func TestPatchRefusesBadRows(t *testing.T) {
	const f = "func f()"
	for _, c := range []struct {
		want  string
		hooks []Hook
	}{
		{"want File, and either", []Hook{{Func: f}}},
		{"want File, and either", []Hook{{Func: f, Call: "x"}}},
		{"want File, and either", []Hook{{Func: f, Enter: "x()", Field: "a int"}}},
		{"package hooks does not declare Typo", []Hook{{Func: f, Enter: "hooks.Typo()"}}},
		{"keep it on one line", []Hook{{Func: f, Enter: "a()\nb()"}}},
		{"does not parse", []Hook{{Func: f, Enter: "if a {"}}},
		{"two edits overlap", []Hook{{Func: f, Call: "x", With: "y"}, {Func: f, Call: "x", With: "z"}}},
	} {
		_, err := patchFile(t, "func f() { x() }", c.hooks...)
		wantError(t, err, c.want)
		if _, ok := errors.AsType[misfitError](err); ok {
			t.Errorf("%v: a mistake in the table was blamed on the Go release", err)
		}
	}
}
