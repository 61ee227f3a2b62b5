package main

import (
	"fmt"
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
