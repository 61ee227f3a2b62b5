package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

const stockProc = "package runtime\nfunc main() {}\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, elem ...string) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(elem...))
	must(t, err)
	return text
}

func dirNames(t *testing.T, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	must(t, err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func wantNames(t *testing.T, dir string, want ...string) {
	t.Helper()
	slices.Sort(want)
	if got := dirNames(t, dir); !slices.Equal(got, want) {
		t.Errorf("%s holds %q, want %q", dir, got, want)
	}
}

// smallRecipe returns a recipe for a GOROOT of three files.
func smallRecipe(t *testing.T) recipe {
	t.Helper()
	root := t.TempDir()
	must(t, os.CopyFS(root, files("src/runtime/proc.go", stockProc, "src/fmt/fmt.go", "package fmt", "bin/go", "binary")))
	return recipe{
		env:   GoEnv{GOROOT: root, GOVERSION: "go1.26.8"},
		core:  files("hooks/h.go", "package hooks; func KeepNative() {}"),
		hooks: []Hook{{File: "runtime/proc.go", Func: "func main()", Enter: "hooks.KeepNative()"}},
	}
}

func mustShadow(t *testing.T, c Cache, r recipe) *Shadow {
	t.Helper()
	s, err := c.shadow(r, func() {})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func TestShadowIsPatchedAndGOROOTIsNot(t *testing.T) {
	r := smallRecipe(t)
	s := mustShadow(t, Cache{t.TempDir()}, r)
	wantText(t, readFile(t, s.Root, "src/runtime/proc.go"), "package runtime\nfunc main() { baton_hooks_KeepNative();}\n")
	wantText(t, readFile(t, s.Root, "src/runtime/baton_hooks_h.go"), "package runtime; func baton_hooks_KeepNative() {}")
	wantText(t, readFile(t, s.Root, "src/fmt/fmt.go"), "package fmt")

	wantText(t, readFile(t, r.env.GOROOT, "src/runtime/proc.go"), stockProc)
	wantNames(t, filepath.Join(r.env.GOROOT, "src/runtime"), "proc.go")
	wantNames(t, r.env.GOROOT, "bin", "src")
}

// Debian's GOROOT/src is a symbolic link. Kept as one, it would lead the
// patcher's writes into the user's files.
func TestShadowHoldsNoSymbolicLinks(t *testing.T) {
	r := smallRecipe(t)
	src, elsewhere := filepath.Join(r.env.GOROOT, "src"), filepath.Join(t.TempDir(), "src")
	must(t, os.Rename(src, elsewhere))
	must(t, os.Symlink(elsewhere, src))
	must(t, os.Symlink("bin/go", filepath.Join(r.env.GOROOT, "alias")))
	must(t, os.Symlink("missing", filepath.Join(r.env.GOROOT, "dangling")))

	s := mustShadow(t, Cache{t.TempDir()}, r)
	wantNames(t, s.Root, "alias", "bin", "src", inUseFile, originFile)
	wantText(t, readFile(t, elsewhere, "runtime/proc.go"), stockProc)
	if info, err := os.Lstat(filepath.Join(s.Root, "alias")); err != nil || !info.Mode().IsRegular() {
		t.Errorf("alias is %v, %v; want a regular file", info, err)
	}
}

func TestCopyKeepsContentsAndMode(t *testing.T) {
	src, dst := filepath.Join(t.TempDir(), "go"), filepath.Join(t.TempDir(), "go")
	must(t, os.WriteFile(src, []byte("binary"), 0o500))
	must(t, copyFile(dst, src))
	wantText(t, readFile(t, dst), "binary")
	if info, err := os.Stat(dst); err != nil || info.Mode() != 0o500 {
		t.Errorf("the copy is %v, %v; want mode 0500", info, err)
	}
}

func TestKeyCoversTheWholeRecipe(t *testing.T) {
	r := smallRecipe(t)
	key := func() string {
		key, err := r.key()
		must(t, err)
		return string(key)
	}
	for what, change := range map[string]func(){
		"root":    func() { r.env.GOROOT = smallRecipe(t).env.GOROOT },
		"version": func() { r.env.GOVERSION = "go1.26.9" },
		"core":    func() { r.core = files("hooks/h.go", "package hooks") },
		"table":   func() { r.hooks[0].Enter = "x()" },
		"installation": func() {
			must(t, os.Chtimes(filepath.Join(r.env.GOROOT, "src/runtime/proc.go"), time.Time{}, time.Unix(1, 0)))
		},
	} {
		before := key()
		if change(); key() == before {
			t.Errorf("another %s has the same key", what)
		}
	}
}

func TestSupportedReleases(t *testing.T) {
	for version, want := range map[string]bool{
		"go1.26.0": true, "go1.27rc1": true, "go1.27.3 X:nodwarf5": true, "go1.26.8-X:nodwarf5": true,
		"go1.25.9": false, "go1.28.0": false, "go1.2": false, "devel go1.27-abcdef": false, "": false,
	} {
		if got := (GoEnv{GOVERSION: version}).supported(); got != want {
			t.Errorf("%q: supported is %v", version, got)
		}
	}
}

func TestRefusalsLeaveNoShadow(t *testing.T) {
	const releases = "baton supports go1.26 and go1.27"
	c := Cache{t.TempDir()}

	r := smallRecipe(t)
	r.env.GOVERSION = "go1.25.1"
	_, err := c.shadow(r, func() {})
	wantError(t, err, "go1.25.1", releases)

	r = smallRecipe(t)
	r.hooks[0].Func = "func main(argc int)"
	_, err = c.shadow(r, func() {})
	wantError(t, err, "runtime/proc.go: no func main(argc int)", releases)
	wantNames(t, c.Dir, lockFile)

	_, err = Cache{filepath.Join(r.env.GOROOT, "cache")}.shadow(r, func() {})
	wantError(t, err, "inside GOROOT")
	wantNames(t, r.env.GOROOT, "bin", "src")
}

func TestConcurrentCommandsPrepareOnce(t *testing.T) {
	c, r := Cache{t.TempDir()}, smallRecipe(t)
	var prepared atomic.Int32
	var wg sync.WaitGroup
	for range 16 {
		wg.Go(func() {
			s, err := c.shadow(r, func() { prepared.Add(1) })
			if err == nil {
				defer s.Close()
				_, err = os.Stat(filepath.Join(s.Root, originFile)) // written last
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if n := prepared.Load(); n != 1 {
		t.Errorf("prepared %d times", n)
	}
}

func TestHalfMadeShadowIsDiscarded(t *testing.T) {
	c := Cache{t.TempDir()}
	must(t, os.CopyFS(filepath.Join(c.Dir, partialDir), files("src/fmt/fmt.go", "pack")))
	s := mustShadow(t, c, smallRecipe(t))
	wantText(t, readFile(t, s.Root, "src/fmt/fmt.go"), "package fmt")
	wantNames(t, c.Dir, filepath.Base(s.Root), lockFile)
}

func TestPruningTakesOnlyIdleShadows(t *testing.T) {
	c, usedAgain := Cache{t.TempDir()}, smallRecipe(t)
	recent, idle := mustShadow(t, c, smallRecipe(t)), mustShadow(t, c, smallRecipe(t))
	open, reused := mustShadow(t, c, smallRecipe(t)), mustShadow(t, c, usedAgain)
	for _, s := range []*Shadow{idle, open, reused} {
		must(t, os.Chtimes(s.Root, time.Time{}, time.Now().Add(-2*maxIdle)))
	}
	for _, s := range []*Shadow{recent, idle, reused, mustShadow(t, c, usedAgain)} {
		must(t, s.Close())
	}
	added := mustShadow(t, c, smallRecipe(t))
	wantNames(t, c.Dir, lockFile,
		filepath.Base(recent.Root), filepath.Base(open.Root), filepath.Base(reused.Root), filepath.Base(added.Root))
}

func TestCleanSparesStrangersAndShadowsInUse(t *testing.T) {
	c, r := Cache{t.TempDir()}, smallRecipe(t)
	must(t, os.CopyFS(c.Dir, files("notes.txt", "", "baton-goroot-mine/a", "")))
	must(t, mustShadow(t, c, r).Close())
	open := mustShadow(t, c, smallRecipe(t))
	_, err := c.KeepProgram(filepath.Join(r.env.GOROOT, "bin/go"))
	must(t, err)

	inUse, err := c.Clean()
	if err != nil || !slices.Equal(inUse, []string{open.Root}) {
		t.Errorf("Clean returned %q, %v; want %q", inUse, err, open.Root)
	}
	wantNames(t, c.Dir, "notes.txt", "baton-goroot-mine", filepath.Base(open.Root), lockFile)
	wantText(t, readFile(t, r.env.GOROOT, "bin/go"), "binary")
}

func TestKeptProgramsOutliveTheirOriginals(t *testing.T) {
	c, path := Cache{t.TempDir()}, filepath.Join(t.TempDir(), "app")
	kept := map[string]string{}
	for _, text := range []string{"one", "two"} {
		must(t, os.WriteFile(path, []byte(text), 0o700))
		var err error
		kept[text], err = c.KeepProgram(path)
		must(t, err)
		must(t, os.Remove(path))
	}
	for text, path := range kept {
		wantText(t, readFile(t, filepath.Dir(path), "app"), text)
	}
}

func TestCleanSparesAProgramWhileItIsHeld(t *testing.T) {
	c, original := Cache{t.TempDir()}, filepath.Join(t.TempDir(), "app")
	must(t, os.WriteFile(original, []byte("binary"), 0o700))
	kept, err := c.KeepProgram(original)
	must(t, err)
	hold, err := c.HoldProgram(kept)
	must(t, err)
	if inUse, err := c.Clean(); err != nil || !slices.Equal(inUse, []string{filepath.Dir(kept)}) {
		t.Errorf("Clean returned %q, %v", inUse, err)
	}
	wantText(t, readFile(t, kept), "binary")

	must(t, hold.Close())
	_, err = c.Clean()
	must(t, err)
	wantNames(t, c.Dir, lockFile)
}

func TestHoldingLeavesOtherProgramsAlone(t *testing.T) {
	dir := t.TempDir()
	hold, err := Cache{t.TempDir()}.HoldProgram(filepath.Join(dir, "app"))
	must(t, err)
	wantNames(t, dir)
	must(t, hold.Close())
}
