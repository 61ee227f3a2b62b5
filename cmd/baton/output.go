package main

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/baton/baton/internal/record"
)

// checkOutput reports the usual reasons why a file cannot be made, before work is spent on it.
func checkOutput(name string) error {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a directory", name)
	}
	if info, err := os.Stat(filepath.Dir(name)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no directory %s", name, filepath.Dir(name))
	}
	return nil
}

// recordingPath returns the absolute path for -record name. A user who leaves the name
// out gives it a package or a source file, which must come to no harm.
func recordingPath(name string) (string, error) {
	const hint = "; -record takes the name of a file to write, as in -record out.rec"
	if err := checkOutput(name); err != nil {
		return "", usageError(err.Error() + hint)
	}
	if strings.HasSuffix(name, "...") || holdsOtherData(name) {
		return "", usageError(name + " is not a recording" + hint)
	}
	return filepath.Abs(name)
}

func holdsOtherData(name string) bool {
	if info, err := os.Stat(name); err != nil || info.Size() == 0 {
		return false
	}
	r, err := record.Open(name)
	if err != nil {
		return true
	}
	defer r.Close()
	return false
}

// export writes the named file, if any. It replaces an old one only once it has succeeded.
func export(name string, recording os.FileInfo, write func(io.Writer) error) error {
	if name == "" {
		return nil
	}
	if old, err := os.Stat(name); err == nil && os.SameFile(old, recording) {
		return fmt.Errorf("%s is the recording itself", name)
	}
	if err := checkOutput(name); err != nil {
		return err
	}
	err := replaceFile(name, write)
	if pathErr, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapped one is about the recording
		return fmt.Errorf("cannot write %s: %w", name, pathErr.Err) // its Path may be the partial file's
	}
	return err
}

// replaceFile makes the new file no more readable than the old one, as a page quotes source. It
// writes in place to a link, a pipe or a device.
func replaceFile(name string, write func(io.Writer) error) error {
	perm := fs.FileMode(0o666)
	if old, err := os.Lstat(name); err == nil {
		if !old.Mode().IsRegular() {
			return writeFile(name, perm, write)
		}
		perm = old.Mode().Perm()
	}
	partial := filepath.Join(filepath.Dir(name), "baton-partial-"+rand.Text()[:8])
	defer os.Remove(partial)
	if err := writeFile(partial, perm, write); err != nil {
		return err
	}
	return os.Rename(partial, name)
}

func writeFile(name string, perm fs.FileMode, write func(io.Writer) error) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, perm)
	if err != nil {
		return err
	}
	return cmp.Or(write(file), file.Close())
}
