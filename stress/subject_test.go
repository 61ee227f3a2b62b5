package stress

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// A subject is an API, and what builds the worker that uses it.
type subject struct{ name, builder, api string }

var (
	stock   = subject{"stock", "go", "native"}
	command = subject{"command", "baton", "native"}
	library = subject{"library", "go", "library"}
	both    = subject{"both", "baton", "library"}
)

// bin is the directory of the command and the workers.
var bin string

func workerBuiltBy(builder string) string { return filepath.Join(bin, builder+"-worker") }

func TestMain(m *testing.M) {
	var err error
	if bin, err = os.MkdirTemp("", "baton-stress"); err != nil {
		log.Fatal(err)
	}
	if err = build(); err == nil {
		m.Run()
	}
	if err = errors.Join(err, os.RemoveAll(bin)); err != nil {
		log.Fatal(err)
	}
}

// build makes the command in its own module, and lets it use the user's cache.
func build() error {
	baton := filepath.Join(bin, "baton")
	for _, cmd := range []*exec.Cmd{
		exec.Command("go", "build", "-C", "..", "-o", baton, "./cmd/baton"),
		exec.Command("go", "build", "-o", workerBuiltBy("go"), "./worker"),
		exec.Command(baton, "build", "-o", workerBuiltBy("baton"), "./worker"),
	} {
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w\n%s", cmd, err, out)
		}
	}
	return nil
}

func eachSubject(t *testing.T, test func(*testing.T, subject), subjects ...subject) {
	for _, s := range subjects {
		t.Run(s.name, func(t *testing.T) { test(t, s) })
	}
}
