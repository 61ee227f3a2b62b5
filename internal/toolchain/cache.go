package toolchain

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/gofrs/flock"
)

// A Cache is the directory that holds shadows, and programs for baton run.
//
// Invariants:
//   - An entry that has its final name is whole: it is made and removed under
//     the name partialDir.
//   - Entries are made and removed only under an exclusive lock on lockFile, so
//     a partialDir that the lock's holder finds was left by a killed command.
//   - An entry's in-use lock is taken only under a lock on lockFile, so one
//     that the exclusive holder finds free stays free.
//   - Nothing is removed but partialDir and what entryName matches.
type Cache struct {
	// Dir is the cache's absolute path.
	Dir string
}

const (
	lockFile   = "baton.lock"
	partialDir = "baton-partial"

	// Commands that are using an entry hold a shared lock on its inUseFile.
	inUseFile = "baton-in-use"

	// maxIdle is how long an unused entry outlives the making of other entries.
	maxIdle = 3 * 24 * time.Hour
)

// An entryKind is the part of an entry's name that says what it holds.
type entryKind string

const (
	shadowEntry  entryKind = "goroot"
	programEntry entryKind = "program"
)

var entryName = regexp.MustCompile(`^baton-(goroot|program)-[0-9a-f]{20}$`)

func isEntry(file fs.DirEntry) bool { return file.IsDir() && entryName.MatchString(file.Name()) }

// DefaultCache returns the cache at $BATON_CACHE or else in the user's cache directory.
func DefaultCache() (Cache, error) {
	dir := os.Getenv("BATON_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return Cache{}, fmt.Errorf("no cache directory (%w); set BATON_CACHE", err)
		}
		dir = filepath.Join(base, "baton")
	}
	dir, err := filepath.Abs(dir)
	return Cache{Dir: dir}, err
}

// KeepProgram stores the executable at path, which is about to be deleted, and
// returns its new path. The base name stays the same.
func (c Cache) KeepProgram(path string) (kept string, err error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	name := filepath.Base(path)
	h := sha256.New()
	fmt.Fprintf(h, "%q", name)
	if _, err := io.Copy(h, f); err != nil {
		return "", err
	}
	err = c.use(programEntry, h.Sum(nil),
		func(dir string) error {
			if err := os.Mkdir(dir, 0o777); err != nil {
				return err
			}
			return linkOrCopy(filepath.Join(dir, name), path)
		},
		func(dir string) error {
			kept = filepath.Join(dir, name)
			return nil
		})
	return kept, err
}

// HoldProgram keeps the program at path in the cache until the result is closed. It does
// nothing for a path that KeepProgram has not returned.
func (c Cache) HoldProgram(path string) (io.Closer, error) {
	dir := filepath.Dir(path)
	lock := inUseLock(dir)
	if filepath.Dir(dir) != c.Dir || !entryName.MatchString(filepath.Base(dir)) {
		return lock, nil
	}
	return lock, c.locked((*flock.Flock).RLock, lock.RLock)
}

func inUseLock(entry string) *flock.Flock { return flock.New(filepath.Join(entry, inUseFile)) }

// Clean removes every entry, except those that a running command is
// using. It returns their paths.
func (c Cache) Clean() (inUse []string, err error) {
	if _, err := os.Stat(c.Dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	err = c.locked((*flock.Flock).Lock, func() (err error) {
		inUse, err = c.removeEntries(func(fs.FileInfo) bool { return true })
		return err
	})
	return inUse, err
}

// Size returns the bytes that Clean would free if no entry were in use. It leaves
// out the files that shadows share with their GOROOTs.
func (c Cache) Size() (size int64, err error) {
	err = c.locked((*flock.Flock).RLock, func() error {
		entries, err := os.ReadDir(c.Dir)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if !isEntry(entry) {
				continue
			}
			own, err := entrySize(filepath.Join(c.Dir, entry.Name()))
			if err != nil {
				return err
			}
			size += own
		}
		return nil
	})
	return size, err
}

func entrySize(dir string) (size int64, err error) {
	origin, _ := os.ReadFile(filepath.Join(dir, originFile)) // a program has none
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := file.Info()
		if err != nil {
			return err
		}
		if shared, err := os.Stat(filepath.Join(string(origin), name)); err != nil || !os.SameFile(info, shared) {
			size += info.Size()
		}
		return nil
	})
	return size, err
}

// use calls open on an entry's directory while nothing can remove it. If the
// entry is missing, build first creates it at the path that it is given.
func (c Cache) use(kind entryKind, key []byte, build, open func(dir string) error) error {
	dir := filepath.Join(c.Dir, fmt.Sprintf("baton-%s-%.10x", kind, key))
	found := false
	openIfPresent := func() error {
		if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		found = true
		// Only the owner may set the time. For anyone else who shares the cache,
		// the cost of failing is that the entry may have to be made again.
		_ = os.Chtimes(dir, time.Time{}, time.Now())
		return open(dir)
	}
	if err := c.locked((*flock.Flock).RLock, openIfPresent); found || err != nil {
		return err
	}
	return c.locked((*flock.Flock).Lock, func() error {
		if err := openIfPresent(); found || err != nil {
			return err
		}
		if _, err := c.removeEntries(func(e fs.FileInfo) bool { return time.Since(e.ModTime()) > maxIdle }); err != nil {
			return err
		}
		partial := filepath.Join(c.Dir, partialDir)
		if err := build(partial); err != nil {
			return errors.Join(err, os.RemoveAll(partial))
		}
		if err := os.Rename(partial, dir); err != nil {
			return err
		}
		return open(dir)
	})
}

// locked runs f while it holds lockFile, in the way that acquire takes it.
func (c Cache) locked(acquire func(*flock.Flock) error, f func() error) error {
	lock := flock.New(filepath.Join(c.Dir, lockFile))
	err := os.MkdirAll(c.Dir, 0o777)
	if err == nil {
		err = acquire(lock)
	}
	if err != nil {
		return fmt.Errorf("cannot use the cache (%w); set BATON_CACHE to a writable directory", err)
	}
	return errors.Join(f(), lock.Unlock())
}

// removeEntries removes partialDir and the unwanted entries, except those in
// use, which it returns. The caller holds the exclusive lock.
func (c Cache) removeEntries(unwanted func(fs.FileInfo) bool) (inUse []string, err error) {
	partial := filepath.Join(c.Dir, partialDir)
	if err := os.RemoveAll(partial); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(c.Dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !isEntry(entry) {
			continue
		}
		info, err := entry.Info()
		if err != nil {
			return nil, err
		}
		if !unwanted(info) {
			continue
		}
		dir := filepath.Join(c.Dir, entry.Name())
		lock := inUseLock(dir)
		free, err := lock.TryLock()
		if err != nil {
			return nil, err
		}
		if !free {
			inUse = append(inUse, dir)
			continue
		}
		if err := errors.Join(lock.Unlock(), os.Rename(dir, partial), os.RemoveAll(partial)); err != nil {
			return nil, err
		}
	}
	return inUse, nil
}
