package conformance

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/usertest"
)

// Links to other sites are not followed.
func TestManualLinks(t *testing.T) {
	for _, p := range readManual(t) {
		for _, link := range p.links {
			to, err := url.Parse(link)
			usertest.Must(t, err)
			if to.IsAbs() {
				continue
			}
			file := p.path
			if to.Path != "" {
				file = filepath.Join(filepath.Dir(p.path), to.Path)
			}
			if _, err := os.Stat(file); err != nil {
				t.Errorf("%s links to %s: %v", p.path, link, err)
			} else if to.Fragment != "" && !slices.Contains(readPage(t, file).anchors, to.Fragment) {
				t.Errorf("%s links to %s, which is no heading", p.path, link)
			}
		}
	}
}

var (
	flagName     = regexp.MustCompile(`(?:^|[\s\[])--?([a-zA-Z][\w-]*)`)
	listedFlag   = regexp.MustCompile(`(?m)^\s+-([a-zA-Z][\w-]*)`)
	listedName   = regexp.MustCompile(`(?m)^  ([a-z]+|[A-Z_]+)  `)
	batonCommand = regexp.MustCompile(`^baton ([a-z]+)`)
	variable     = regexp.MustCompile(`\b(BATON_[A-Z]+)`)
	example      = regexp.MustCompile(`\b(examples/\w+)`)
	libraryName  = regexp.MustCompile(`(?:^|baton\.)([A-Z][a-z]\w*)`)
)

// matches returns the first group of each match.
func matches(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func wantAmong(t *testing.T, where string, names, known []string) {
	t.Helper()
	for _, name := range names {
		if !slices.Contains(known, name) {
			t.Errorf("%s: %s does not exist", where, name)
		}
	}
}

// goFlags returns the flags of go build, run and test.
func goFlags(u usertest.User) []string {
	var help string
	for _, topic := range []string{"build", "test", "testflag"} {
		help += u.Exec("go", "help", topic).Want(0).Stdout
	}
	return matches(listedFlag, help)
}

// TestManualNames holds the commands, flags, variables and functions that the manual
// names against the help and the package's documentation, and the help against the manual.
func TestManualNames(t *testing.T) {
	u := usertest.New(t, "")
	overview, ofGo := u.Baton("help").Want(0).Stdout, goFlags(u)
	helpText, flagsOf, ofBaton := overview, map[string][]string{}, []string{}
	for _, name := range matches(listedName, overview) {
		if name == strings.ToLower(name) {
			help := u.Baton("help", name).Want(0).Stdout
			helpText, flagsOf[name] = helpText+help, matches(listedFlag, help)
			ofBaton = append(ofBaton, flagsOf[name]...)
		}
	}
	api := regexp.MustCompile(`\w+`).FindAllString(u.Exec("go", "doc", "-C", absolute(t, ".."), "-all").Want(0).Stdout, -1)

	var mentioned []string
	for _, p := range readManual(t) {
		for _, s := range p.spans {
			where, flags, command := p.path+": `"+s.text+"`", matches(flagName, s.text), matches(batonCommand, s.text)
			switch {
			case s.text+"\n" == event.Magic: // which only looks like a command
			case len(command) > 0:
				wantAmong(t, where, command, matches(listedName, overview))
				known := flagsOf[command[0]]
				if slices.Contains([]string{"run", "build", "test"}, command[0]) {
					known = slices.Concat(known, ofGo)
				}
				wantAmong(t, where, flags, known)
			case strings.HasPrefix(s.text, "-") && s.inTable:
				wantAmong(t, where, flags, slices.Concat(ofBaton, ofGo))
			case strings.HasPrefix(s.text, "baton.") || filepath.Base(p.path) == "library.md":
				wantAmong(t, where, matches(libraryName, s.text), api)
			}
			wantAmong(t, where, matches(variable, s.text), matches(variable, helpText))
			for _, dir := range matches(example, s.text) {
				if _, err := os.Stat(filepath.Join("..", dir)); err != nil {
					t.Errorf("%s: %v", where, err)
				}
			}
			mentioned = slices.Concat(mentioned, flags, command, []string{s.text})
		}
	}
	for _, name := range slices.Concat(ofBaton, matches(listedName, overview)) {
		if !slices.Contains(mentioned, name) {
			t.Errorf("the help has %s, and the manual does not", name)
		}
	}
}
