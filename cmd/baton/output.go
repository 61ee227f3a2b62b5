package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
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
	info, err := os.Stat(name)
	if err != nil || info.Size() == 0 {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return true
	}
	defer file.Close()
	_, err = record.Read(file, info.Size())
	return err != nil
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
	if old, err := os.Lstat(name); err == nil && !old.Mode().IsRegular() { // a link, a pipe or a device
		return writeFile(name, write)
	}
	partial := name + "." + rand.Text()[:8]
	defer os.Remove(partial)
	if err := writeFile(partial, write); err != nil {
		return err
	}
	return os.Rename(partial, name)
}

func writeFile(name string, write func(io.Writer) error) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
