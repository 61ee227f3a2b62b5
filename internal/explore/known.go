package explore

import (
	"errors"
	"fmt"
	"go/build"
	gotoken "go/token"
	"io/fs"
	"path/filepath"
	"strings"
)

const knownName = "baton-known.txt"

// Among known findings, this stands for all.
const anyOutcome outcome = "any"

type testID struct{ pkg, name string }

// knownFindings lists the outcomes that do not fail each test.
type knownFindings map[testID][]outcome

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
		key := testID{words[0], words[1]}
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
