package conformance

import (
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/baton/baton/internal/usertest"
)

// An exemption is for the manual's commands that cannot be run as they are written.
type exemption struct {
	pattern, why string
	// Either the match is replaced, and the command runs so...
	instead string
	// ...or it does not run, and its flags must be go's or be defined in this file.
	flagsIn string
}

var exemptions = []exemption{
	{pattern: `^go test \./conformance -run SelfCheck`, why: "it is one of these tests", flagsIn: "selfcheck_test.go"},
	{pattern: `^go test .*\./(\.\.\.|conformance)`, why: "it runs these tests", flagsIn: "main_test.go"},
	{pattern: `^go test \./internal/\w+ -fuzz `, why: "it runs for minutes", flagsIn: "main_test.go"},
	{pattern: `^go run \./cmd/baton `, why: "it is for a clone", instead: `baton `},
	{pattern: `^go run -C bench `, why: "the benchmark takes minutes", flagsIn: "../bench/options.go"},
	{pattern: `-gcflags='all=-N -l'`, why: "it compiles another standard library", instead: `-gcflags='-N -l'`},
	{pattern: `dlv exec (\S+) -- (.*)`, why: "Delve is interactive", instead: `$1 $2 2>&1 | grep SIGTRAP`},
	{pattern: `^baton view (\S+)$`, why: "it serves until interrupted", instead: `baton view -o page.html $1`},
	{pattern: `-for 1m (.*-shard) (\$\{\{.*\}\}|"\$JOB_COMPLETION_INDEX)/4"?`, why: "it is for a CI service or Kubernetes", instead: `-for 50ms $1 1/4`},
}

// TestManualBlocks runs each page's fenced blocks, in order, in a newcomer's module:
//
//   - go: a program, which must print what its "Prints:" comments say.
//   - sh: commands, each of which must succeed or find the module's bug.
//   - console: a command after "$ ", and its output, with "..." for lines left out.
//   - yaml: a job, whose baton commands count as sh.
//   - Any with a file's name after its language: that file of the module.
func TestManualBlocks(t *testing.T) {
	usertest.SkipIfShort(t)
	for _, p := range readManual(t) {
		t.Run(filepath.Base(p.path), func(t *testing.T) {
			if len(p.blocks) > 0 {
				runPage(newShop(t), p)
			}
		})
	}
}

func runPage(u usertest.User, p page) {
	u.Write("bin/.keep", "")
	usertest.Must(u.T, os.Symlink(usertest.Baton, u.Path("bin/baton")))
	u = u.With("GOBIN="+u.Path("installed"), "PATH="+u.Path("installed")+":"+u.Path("bin")+":"+os.Getenv("PATH"), "GOMAXPROCS=2")
	for _, b := range p.blocks {
		for _, dir := range matches(example, b.text) {
			usertest.Must(u.T, os.RemoveAll(u.Path(dir)))
			usertest.Must(u.T, os.CopyFS(u.Path(dir), os.DirFS(filepath.Join("..", dir))))
		}
		u.Run(fmt.Sprint("line ", b.line), func(t *testing.T, u usertest.User) { runBlock(t, u, b) })
	}
}

func runBlock(t *testing.T, u usertest.User, b block) {
	if formatted, err := format.Source([]byte(b.text)); b.language == "go" && string(formatted) != b.text {
		t.Error("it is not as gofmt would have it", err)
	}
	switch {
	case b.file != "":
	case b.language == "go":
		runProgram(t, u, b.text)
	case b.language == "sh":
		for line := range strings.Lines(b.text) {
			runCommand(u, line)
		}
	case b.language == "console":
		command, want, _ := strings.Cut(strings.TrimPrefix(b.text, "$ "), "\n")
		wantOutput(t, shell(u, command).Stdout, want)
	case b.language == "yaml":
		var job yaml.Node
		usertest.Must(t, yaml.Unmarshal([]byte(b.text), &job))
		commands := commandsIn(&job)
		if len(commands) != 1 {
			t.Fatalf("want one baton command, got %q", commands)
		}
		runCommand(u, commands[0])
	default:
		t.Errorf("nothing checks a block in the language %q; see TestManualBlocks", b.language)
	}
}

func shell(u usertest.User, command string) usertest.Outcome {
	return u.Exec("sh", "-c", "exec 2>&1\n"+command)
}

var printed = regexp.MustCompile(`// Prints: (.*\n)`)

func runProgram(t *testing.T, u usertest.User, source string) {
	u.Write("_program/main.go", source)
	u.Exec("go", "get", modulePath).Want(0)
	if got, want := u.Exec("go", "run", "./_program").Want(0).Stdout, strings.Join(matches(printed, source), ""); got != want {
		t.Errorf("it prints\n%swhere its comments say\n%s", got, want)
	}
}

var trailingComment = regexp.MustCompile(`\s+# .*`)

// runCommand keeps the token of a finding, for later commands to have as $TOKEN.
func runCommand(u usertest.User, line string) {
	command := strings.TrimSpace(trailingComment.ReplaceAllString(line, ""))
	for _, e := range exemptions {
		if pattern := regexp.MustCompile(e.pattern); pattern.MatchString(command) {
			u.Run("exempt", func(t *testing.T, _ usertest.User) { t.Skipf("not run as written, as %s: %s", e.why, command) })
			if e.flagsIn != "" {
				checkWithoutRunning(u, command, e.flagsIn)
				return
			}
			command = pattern.ReplaceAllString(command, e.instead)
		}
	}
	token, _ := os.ReadFile(u.Path("token")) // none until a finding
	o := shell(u.With("TOKEN="+string(token)), command)
	if replay := replayLine.FindStringSubmatch(o.Stdout); replay != nil {
		o.Want(1, "--- FAIL: TestCheckout")
		u.Write("token", replay[2])
	} else {
		o.Want(0)
	}
}

var (
	definedFlag = regexp.MustCompile(`"([\w-]+)",`)
	localPath   = regexp.MustCompile(`(?: \./|-C )(\w+)`)
)

func checkWithoutRunning(u usertest.User, command, flagsIn string) {
	source, err := os.ReadFile(flagsIn)
	usertest.Must(u.T, err)
	wantAmong(u.T, command, matches(flagName, command), slices.Concat(goFlags(u), matches(definedFlag, string(source))))
	for _, dir := range matches(localPath, command) {
		_, err := os.Stat(filepath.Join("..", dir))
		usertest.Must(u.T, err)
	}
}

func commandsIn(node *yaml.Node) (commands []string) {
	if strings.HasPrefix(node.Value, "baton ") {
		return []string{node.Value}
	}
	for _, child := range node.Content {
		commands = append(commands, commandsIn(child)...)
	}
	return commands
}

// unsteady matches what depends on the machine's speed or the date.
var unsteady = regexp.MustCompile(`[\d.]+m?s\b|\d+ of \d+ schedules|b1\.\S+|\b(idle|spinning|global)=\d+|local=\[\d+ \d+\]`)

// wantOutput checks that got has the lines of want, where "..." stands for any number.
func wantOutput(t *testing.T, got, want string) {
	var pattern strings.Builder
	for line := range strings.Lines(unsteady.ReplaceAllString(want, "*")) {
		if strings.TrimSpace(line) == "..." {
			pattern.WriteString(`(.*\n)*`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	steady := unsteady.ReplaceAllString(preparing.ReplaceAllString(got, ""), "*")
	if !regexp.MustCompile(`\A` + pattern.String() + `\z`).MatchString(steady) {
		t.Errorf("the output is\n%s\nwhere the page shows\n%s", got, want)
	}
}
