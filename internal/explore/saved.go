package explore

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"go/build"
	gotoken "go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The files that users keep are lines of words, with comments from # on.

// A file of findings may be this long.
const maxFindingsFile = 4 << 20

// eachLine calls visit with the words of each line of a file that has any.
func eachLine(file string, visit func(words []string) error) error {
	info, err := os.Stat(file)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return fmt.Errorf("%s is a directory; want a file", file)
	}
	if info.Size() > maxFindingsFile {
		return fmt.Errorf("%s is longer than %d bytes", file, maxFindingsFile)
	}
	raw, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	text, _, err := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(raw))
	if err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			if err := visit(words); err != nil {
				return fmt.Errorf("%s:%d: %w", file, i+1, err)
			}
		}
	}
	return nil
}

type savedToken struct {
	file  string
	token Token
}

func savedDir(test string) string { return filepath.Join("testdata", "baton", test) }

// loadSaved returns the findings that have been saved for a test of the package in the
// working directory.
func loadSaved(test string) (saved []savedToken, err error) {
	entries, err := os.ReadDir(savedDir(test))
	if errors.Is(err, fs.ErrNotExist) {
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

const knownName = "baton-known.txt"

// Among known findings, this stands for all.
const anyOutcome outcome = "any"

// knownFindings lists, by package and test, the outcomes that do not fail it.
type knownFindings map[[2]string][]outcome

// loadKnown reads file or, if that is empty, the default file of the module around dir.
func loadKnown(file, dir string) (knownFindings, error) {
	optional := file == ""
	if optional {
		file = filepath.Join(moduleRoot(dir), knownName)
	}
	known := knownFindings{}
	err := eachLine(file, func(words []string) error {
		if len(words) < 2 || !strings.HasPrefix(words[1], "Test") {
			return errors.New("want a package, a test, and perhaps kinds of finding")
		}
		if build.IsLocalImport(words[0]) || strings.HasSuffix(words[0], "...") {
			return fmt.Errorf("want one package's import path, as go list prints it, not %s", words[0])
		}
		if !gotoken.IsIdentifier(words[1]) {
			return fmt.Errorf("want the name of one top-level test, not %s", words[1])
		}
		key := [2]string{words[0], words[1]}
		if len(words) == 2 {
			words = append(words, string(anyOutcome))
		}
		for _, kind := range words[2:] {
			if headlines[outcome(kind)] == "" && outcome(kind) != anyOutcome {
				return fmt.Errorf("%q is no kind of finding; want fail, panic, race, deadlock, livelock, leak, exit, crash or timeout", kind)
			}
			known[key] = append(known[key], outcome(kind))
		}
		return nil
	})
	if optional && errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return known, err
}

// CheckKnown reports what is wrong with the file that -known names.
func (o *Options) CheckKnown() error {
	_, err := loadKnown(o.Known, o.Dir)
	return err
}
