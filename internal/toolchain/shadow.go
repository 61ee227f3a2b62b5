package toolchain

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/baton/baton/internal"
)

// originFile, at the top of a shadow, holds the GOROOT that it was made from.
const originFile = "baton-origin"

// ownSource is part of every shadow's key, so that a change to the bundler or
// the patcher retires the shadows that the old one made.
//
//go:embed *.go
var ownSource embed.FS

// A Shadow is a GOROOT whose runtime is baton's. The cache does not remove it
// before Close.
type Shadow struct {
	// Root is the shadow's directory: the value for GOROOT.
	Root  string
	inUse *flock.Flock
}

// Close lets the cache remove the shadow again.
func (s *Shadow) Close() error { return s.inUse.Unlock() }

// A Mode is a way to schedule. Each has its own shadows.
type Mode uint8

// The Modes.
const (
	Parallel Mode = iota
	Deterministic
)

// Tags returns the build tags that m's shadows need.
func (m Mode) Tags() []string {
	if m == Deterministic {
		return []string{"baton", "batonsearch"}
	}
	return []string{"baton"}
}

// Shadow returns the shadow of env's toolchain. If the cache does not hold it
// yet, Shadow calls preparing and then makes it.
func (c Cache) Shadow(env GoEnv, mode Mode, preparing func()) (*Shadow, error) {
	r := recipe{env: env, core: internal.Sources, hooks: table}
	if mode == Deterministic {
		r.hooks, r.overlay = slices.Concat(searchTable, table), internal.Overlay
	}
	return c.shadow(r, preparing)
}

func (c Cache) shadow(r recipe, preparing func()) (shadow *Shadow, err error) {
	if !r.env.supported() {
		return nil, r.env.unsupported("is not supported")
	}
	if rel, err := filepath.Rel(r.env.GOROOT, c.Dir); err == nil && filepath.IsLocal(rel) {
		return nil, fmt.Errorf("the cache %s is inside GOROOT; set BATON_CACHE to a directory elsewhere", c.Dir)
	}
	key, err := r.key()
	if err != nil {
		return nil, err
	}
	err = c.use(shadowEntry, key,
		func(dir string) error {
			preparing()
			return r.build(dir)
		},
		func(dir string) error {
			shadow = &Shadow{Root: dir, inUse: inUseLock(dir)}
			return shadow.inUse.RLock()
		})
	return shadow, err
}

// A recipe is all that a shadow is made from.
type recipe struct {
	env     GoEnv
	core    fs.FS
	hooks   []Hook
	overlay fs.FS // set in deterministic mode
}

// key returns a digest that changes whenever the shadow would.
func (r recipe) key() ([]byte, error) {
	// The time tells apart two installations of one version at one path.
	src, err := os.Stat(filepath.Join(r.env.GOROOT, "src", "runtime", "proc.go"))
	if err != nil {
		return nil, fmt.Errorf("GOROOT lacks the runtime's source: %w", err)
	}
	h := sha256.New()
	fmt.Fprintf(h, "%q %q %d %q\n", r.env.GOROOT, r.env.GOVERSION, src.ModTime().UnixNano(), r.hooks)
	addFile := func(name string, text []byte) error {
		_, err := fmt.Fprintf(h, "%q %d\n%s", name, len(text), text)
		return err
	}
	err = errors.Join(eachSource(r.core, addFile), eachSource(ownSource, addFile))
	if r.overlay != nil {
		err = errors.Join(err, eachSource(r.overlay, addFile))
	}
	return h.Sum(nil), err
}

// build creates the directory dir and makes the shadow in it.
func (r recipe) build(dir string) error {
	b, err := newBundle(r.core)
	if err != nil {
		return fmt.Errorf("bundling the core: %w", err)
	}
	files, err := r.patch(os.DirFS(filepath.Join(r.env.GOROOT, "src")), b)
	if misfit, ok := errors.AsType[misfitError](err); ok {
		return r.env.unsupported("has a runtime that baton's hooks do not fit:\n" + misfit.Error())
	} else if err != nil {
		return fmt.Errorf("patching the runtime: %w", err)
	}
	maps.Copy(files, b.files)

	if err := mirror(dir, r.env.GOROOT); err != nil {
		return fmt.Errorf("mirroring GOROOT: %w", err)
	}
	for name, text := range files {
		if err := writeFresh(filepath.Join(dir, "src", filepath.FromSlash(name)), text); err != nil {
			return err
		}
	}
	return writeFresh(filepath.Join(dir, originFile), []byte(r.env.GOROOT))
}

// patch returns the files of src that r changes or adds, but for the bundle.
func (r recipe) patch(src fs.FS, b *bundle) (fileSet, error) {
	if r.overlay == nil {
		return patch(src, r.hooks, b)
	}
	files, err := patch(src, r.hooks, b, (*patcher).wrapAtomics, (*patcher).yieldToHost)
	if err != nil {
		return nil, err
	}
	return files, errors.Join(renameAtomics(src, files), eachSource(r.overlay, func(name string, text []byte) error {
		files[strings.TrimPrefix(name, "overlay/")] = bytes.TrimPrefix(text, []byte("//go:build "+runtimeTag))
		return nil
	}))
}
