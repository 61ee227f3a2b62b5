package explore

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// sources finds the user's own code in a stack, and quotes it.
type sources struct {
	dir, module string
	lines       map[string][]string
}

func newSources() *sources {
	dir, _ := os.Getwd() // without it, names are only longer
	return &sources{dir: dir, module: moduleRoot(dir), lines: map[string][]string{}}
}

// moduleRoot returns the nearest directory with a go.mod, or else dir.
func moduleRoot(dir string) string {
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Stat(filepath.Join(at, "go.mod")); err == nil {
			if filepath.Base(at) == "src" && inShadow(at+"/") { // a package of std is under test
				break
			}
			return at
		}
	}
	return dir
}

func inShadow(file string) bool { return strings.Contains(file, "/baton-goroot-") }

// closeness ranks a frame: 2 for the user's module, 1 for a dependency, 0 for std and baton.
func (s *sources) closeness(f frame) int {
	first, _, _ := strings.Cut(f.function, "/")
	switch {
	case strings.HasSuffix(f.file, "_test.go"), strings.HasPrefix(f.function, "main.") && path.Base(f.file) != "_testmain.go":
		return 2
	case strings.HasPrefix(f.function, "github.com/baton/baton.") || strings.HasPrefix(f.function, "github.com/baton/baton/internal/core"):
		return 0
	case strings.HasPrefix(f.file, s.module+"/") && !strings.HasPrefix(f.file, s.module+"/vendor/"):
		return 2
	case inShadow(f.file), !filepath.IsAbs(f.file) && (first == f.function || !strings.Contains(first, ".")):
		return 0
	case filepath.IsAbs(f.file) || strings.Contains(f.file, "@"):
		return 1
	}
	return 2 // under -trimpath
}

// own returns the innermost of the closest frames, unless all are std's.
func (s *sources) own(stack []frame) (best frame, found bool) {
	most := 0
	for _, f := range stack {
		if c := s.closeness(f); c > most {
			best, most = f, c
		}
	}
	return best, most > 0
}

// place names the user's line in a stack or, failing that, the function at its bottom.
func (s *sources) place(stack []frame) string {
	if f, found := s.own(stack); found {
		return "at " + s.name(f.position)
	}
	if len(stack) > 0 {
		return "in " + stack[len(stack)-1].function
	}
	return "in the runtime"
}

func (s *sources) name(at position) string {
	file, err := filepath.Rel(s.dir, at.file)
	if err != nil || !strings.HasPrefix(at.file, s.module+"/") {
		file = path.Join(path.Base(path.Dir(at.file)), path.Base(at.file))
	}
	return fmt.Sprintf("%s:%d", file, at.line)
}

// text returns a line of source on one line, without control characters: empty if it cannot be read.
func (s *sources) text(at position) string {
	lines, read := s.lines[at.file]
	if !read {
		text, _ := os.ReadFile(at.file)
		lines = strings.Split(string(text), "\n")
		s.lines[at.file] = lines
	}
	if at.line < 1 || at.line > len(lines) {
		return ""
	}
	return strings.Join(strings.FieldsFunc(lines[at.line-1], func(r rune) bool { return r <= ' ' || r >= 0x7f && r < 0xa0 }), " ")
}
