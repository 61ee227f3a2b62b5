package conformance

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/mod/zip"

	"github.com/baton/baton/internal/usertest"
)

func TestInstall(t *testing.T) {
	usertest.SkipIfShort(t)
	t.Run("from a module zip", func(t *testing.T) {
		testInstall(t, newShop(t).With("BATON_CACHE="+t.TempDir()), zipVersion)
	})
	t.Run("from git", func(t *testing.T) { testInstall(t, throughGit(newShop(t)), gitVersion) })
}

var dependency = regexp.MustCompile(`(?m)^\tdep\t(\S+\t\S+)`)

// testInstall compiles everything from cold under -all.
func testInstall(t *testing.T, u usertest.User, version string) {
	u = u.With("GOBIN=" + u.Path("bin"))
	if *all {
		u = u.With("BATON_CACHE="+t.TempDir(), "GOCACHE="+t.TempDir())
	}
	u.Exec("go", "install", modulePath+"/cmd/baton@latest").Want(0)
	baton := func(args ...string) usertest.Outcome { return u.Exec(u.Path("bin/baton"), args...) }
	baton("version").Want(0, "baton "+version+" ")
	baton("run", ".").Want(0, "open")
	baton("test", "./...").Want(1, "deadlock: every goroutine is blocked")

	// A shadow is named for all the source that the command carries.
	for _, mode := range []string{"parallel", "deterministic"} {
		baton("env", "-mode", mode).Want(0, u.Baton("env", "-mode", mode).Want(0).Stdout)
	}
	recording := absolute(t, "../internal/view/testdata/version1.rec")
	baton("view", "-o", "installed.html", recording).Want(0)
	u.Baton("view", "-o", "built.html", recording).Want(0)
	if u.Read("installed.html") != u.Read("built.html") {
		t.Error("the installed command makes another page than the checkout's")
	}

	u.Write("library/main.go", `package main

import "`+modulePath+`"

func main() { println(baton.Spawn(func() string { return "joined" }).Join()) }`)
	u.Exec("go", "get", modulePath).Want(0)
	u.Exec("go", "build", "-o", "library.exe", "./library").Want(0)
	u.Exec(u.Path("library.exe")).Want(0, "joined")
	baton("run", "./library").Want(0, "joined")
	linked := u.Exec("go", "version", "-m", "library.exe").Want(0).Stdout
	if deps := dependency.FindAllStringSubmatch(linked, -1); len(deps) != 1 || deps[0][1] != modulePath+"\t"+version {
		t.Errorf("the library brings more than itself into a program:\n%s", linked)
	}
}

// A module zip leaves out nested modules, vendor directories and links, and embed leaves
// out names that begin with a dot or an underscore. Neither says so.
func TestNoNeededFileIsLeftOut(t *testing.T) {
	root := absolute(t, "..")
	zipped, err := zip.CheckDir(root)
	usertest.Must(t, err)
	u := usertest.New(t, "")
	listing := json.NewDecoder(strings.NewReader(u.Exec("go", "list", "-C", root, "-deps", "-json", ".", "./cmd/baton").Want(0).Stdout))
	for listing.More() {
		var p struct {
			Dir, ImportPath                                    string
			GoFiles, SFiles, IgnoredGoFiles, IgnoredOtherFiles []string
			EmbedPatterns, EmbedFiles                          []string
		}
		usertest.Must(t, listing.Decode(&p))
		if !strings.HasPrefix(p.ImportPath, modulePath) {
			continue
		}
		for _, name := range slices.Concat(p.GoFiles, p.SFiles, p.IgnoredGoFiles, p.IgnoredOtherFiles, p.EmbedFiles) {
			if file := filepath.Join(p.Dir, name); !slices.Contains(zipped.Valid, file) {
				t.Errorf("a module zip would lack %s", file)
			}
		}
		usertest.Must(t, fs.WalkDir(os.DirFS(p.Dir), ".", func(name string, file fs.DirEntry, err error) error {
			top, _, _ := strings.Cut(name, "/")
			if err == nil && !file.IsDir() && slices.Contains(p.EmbedPatterns, top) && !slices.Contains(p.EmbedFiles, name) {
				t.Errorf("%s is not embedded", path.Join(p.ImportPath, name))
			}
			return err
		}))
	}
}
