package explore

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
		t.Errorf("%q: got the error %v, want %q", input, err, want)
	}
}

func TestKnownFindings(t *testing.T) {
	dir := t.TempDir()
	for text, want := range map[string]string{
		"a.b/c TestD":                       "",
		"# why\ra.b/c\u00a0TestD leak \r\n": "",
		"./c TestD":                         ":1: want one package's import path",
		"a.b/... TestD":                     ":1: want one package's import path",
		"\na.b/c TestD/sub":                 ":2: want the name of one top-level test",
		"a.b/c TestD, leak":                 "not TestD,",
		"TestD leak":                        "want a package, a test",
	} {
		usertest.Must(t, os.WriteFile(filepath.Join(dir, knownName), []byte(text), 0o666))
		known, err := loadKnown("", dir)
		if wantError(t, text, err, want); err == nil && !(target{tolerated: known[testID{"a.b/c", "TestD"}]}).tolerates(leaked) {
			t.Errorf("%q was read as %v", text, known)
		}
	}
}

func TestSavedFindings(t *testing.T) {
	t.Chdir(t.TempDir())
	usertest.Must(t, os.MkdirAll(savedDir("TestA"), 0o777))
	token := Token{Seed: 7}.String()
	for text, want := range map[string]string{
		"\ufeff# why\r\n" + token + " \r\n": "",
		"# why\n":                           "has no replay token",
		token[:len(token)-2]:                ":1: the replay token is damaged",
	} {
		usertest.Must(t, os.WriteFile(filepath.Join(savedDir("TestA"), "LEAK.TXT"), []byte(text), 0o666))
		saved, err := loadSaved("TestA")
		if wantError(t, text, err, want); err == nil && (len(saved) != 1 || saved[0].token.Seed != 7) {
			t.Errorf("%q was read as %v", text, saved)
		}
	}
}

func TestAPlainFileHoldsNoSavedFindings(t *testing.T) {
	for _, file := range []string{"testdata", filepath.Join("testdata", "baton")} {
		t.Chdir(t.TempDir())
		usertest.Must(t, os.MkdirAll(filepath.Dir(file), 0o777))
		usertest.Must(t, os.WriteFile(file, nil, 0o666))
		if saved, err := loadSaved("TestA"); len(saved) > 0 || err != nil {
			t.Errorf("with the file %s: %v, %v", file, saved, err)
		}
	}
}
