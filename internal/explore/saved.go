package explore

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

type savedToken struct {
	file  string
	token Token
}

func savedDir(test string) string { return filepath.Join("testdata", "baton", test) }

// loadSaved returns the findings that have been saved for a test of the package in the
// working directory.
func loadSaved(test string) (saved []savedToken, err error) {
	entries, err := os.ReadDir(savedDir(test))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	for _, entry := range entries {
		if file := filepath.Join(savedDir(test), entry.Name()); err == nil && strings.EqualFold(filepath.Ext(file), ".txt") {
			before := len(saved)
			err = eachLine(file, func(words []string) error {
				token, err := ParseToken(strings.Join(words, ""))
				saved = append(saved, savedToken{file, token})
				return err
			})
			if err == nil && len(saved) == before {
				err = fmt.Errorf("%s has no replay token; restore the file, or remove it", file)
			}
		}
	}
	return saved, err
}

// save keeps a finding, and returns the file.
func save(test string, f *finding) (string, error) {
	token := f.run.token.String()
	file := filepath.Join(savedDir(test), fmt.Sprintf("%s-%.4x.txt", f.outcome, sha256.Sum256([]byte(token))))
	if err := os.MkdirAll(savedDir(test), 0o777); err != nil {
		return "", err
	}
	return file, os.WriteFile(file, fmt.Appendf(nil, "# baton test tries this schedule first. When it was saved, %s.\n%s\n", headlines[f.outcome], token), 0o666)
}
