package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"
)

// A Messenger reaches the user past go test, which holds back a package's output and
// drops it if the package passes.
type Messenger interface {
	// Progress shows a line until the next. It is called very often.
	Progress(line func() string)
	// Note prints a line.
	Note(line string)
}

// A suite is one package's tests.
type suite struct {
	*Options
	executable
	flags testFlags
	out   io.Writer
	user  Messenger

	pkg, dir string
	known    knownFindings
	sole     int // tests that had no choices
}

// Tests searches the tests in the binary argv[0], to which go test has passed argv[1:],
// and prints what that binary would. It reports whether they passed.
func (o *Options) Tests(ctx context.Context, argv, env []string, out io.Writer, user Messenger) (ok bool, err error) {
	s := &suite{Options: o, flags: sortTestFlags(argv[1:]), out: out, user: user}
	s.executable = executable{append([]string{argv[0]}, s.flags.common...), env}
	if s.flags.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, s.flags.timeout, errTimeout)
		defer cancel()
	}
	listing := plan{mode: listMode, token: o.firstToken("")}
	if s.flags.lists {
		listing.mode = restMode // which keeps the examples and the fuzz targets
	}
	list, err := s.work(ctx, listing, captured, s.flags.listing...)
	if err = cmp.Or(interruption(ctx), err); err != nil {
		return false, err
	}
	if !list.complete { // TestMain or a flag has kept the tests from running
		_, err := io.WriteString(out, shortenFlagError(list.output))
		return list.exit == nil, err
	}
	if s.dir, err = os.Getwd(); err != nil {
		return false, err
	}
	if s.known, err = loadKnown(o.Known, s.dir); err != nil {
		return false, err
	}
	if s.pkg = list.pkg; o.Replay != "" {
		token, _ := ParseToken(o.Replay) // the flag has checked it
		if list.tests = slices.DeleteFunc(list.tests, func(name string) bool { return testHash(name) != token.Test }); len(list.tests) == 0 {
			return false, errors.New("the replay token is for none of the tests that were selected in this package")
		}
	}
	ok = true
	for _, name := range list.tests {
		if ctx.Err() != nil || !ok && s.flags.failFast {
			break
		}
		passed, err := s.test(ctx, name)
		if err != nil {
			return false, fmt.Errorf("%s: %w", name, err)
		}
		ok = ok && passed
	}
	if s.sole > 0 && !s.flags.verbose {
		user.Note(fmt.Sprintf("baton: %s: %s with no choices ran once", s.pkg, plural(s.sole, "test")))
	}
	return s.finish(ctx, ok, strings.Join(list.tests[:min(len(list.tests), 1)], ""))
}

// finish runs the examples, writes the profiles, and prints the package's last lines.
func (s *suite) finish(ctx context.Context, ok bool, someTest string) (bool, error) {
	rest, err := s.work(ctx, plan{mode: restMode, test: someTest, token: s.firstToken("")}, captured, s.flags.last...)
	if err != nil {
		return false, err
	}
	text := rest.output
	if ctx.Err() != nil {
		ok, text = false, fmt.Sprintf("%sbaton: %v, before all tests had been explored\n", text, context.Cause(ctx))
	}
	if !ok {
		text = regexp.MustCompile(`(?m)^(\x16?)PASS$`).ReplaceAllString(text, "${1}FAIL")
	}
	_, err = io.WriteString(s.out, text)
	return ok && rest.exit == nil, err
}

func (s *suite) test(ctx context.Context, name string) (ok bool, err error) {
	saved, err := loadSaved(name)
	if err != nil {
		return false, err
	}
	start, t := time.Now(), target{launcher: s.executable, test: name, tolerated: s.known[testID{s.pkg, name}]}
	v, err := s.judge(ctx, t, saved, func(explored int) {
		s.user.Progress(func() string { return fmt.Sprintf("%s %s: %s", s.pkg, name, plural(explored, "schedule")) })
	})
	if err != nil {
		return false, err
	}
	lines := append([]string{v.coverage}, v.notes...)
	result := testResult{name: name, took: time.Since(start), flags: s.flags, output: v.output}
	switch {
	case len(v.known) > 0:
		lines, result.output, result.word = v.known, "", "SKIP"
	case v.finding != nil:
		files, keepErr := s.keep(ctx, t, v)
		result.word, result.text = "FAIL", explain(v, true)+"\n"+files+s.replayLine(name, v.finding.run.token)
		_, err = io.WriteString(s.out, result.String())
		return false, cmp.Or(keepErr, err)
	}
	if v.sole && !s.flags.verbose {
		s.sole++
		lines = lines[1:]
	}
	for _, line := range lines {
		if result.text += "baton: " + line + "\n"; !s.flags.verbose {
			s.user.Note(fmt.Sprintf("baton: %s %s: %s", s.pkg, name, line))
		}
	}
	_, err = io.WriteString(s.out, result.String())
	return true, err
}

// keep records and saves v's finding, as the flags ask. It returns a line for each file
// that it has written, even with an error.
func (s *suite) keep(ctx context.Context, t target, v *verdict) (lines string, err error) {
	if lines, err = s.recordFinding(ctx, t, v); err != nil || !s.Save || s.Replay != "" || v.saved {
		return lines, err
	}
	file, err := save(t.test, v.finding)
	if err != nil {
		return lines, err
	}
	return lines + "saved: " + file + "\n", nil
}

func (s *suite) replayLine(name string, token Token) string {
	pattern, packages := "^"+name+"$", s.Arguments
	if strings.Contains(s.flags.run, "/") {
		pattern = s.flags.run
	}
	if s.pkg != "command-line-arguments" {
		packages = []string{s.pkg}
		if rel, err := filepath.Rel(s.Dir, s.dir); err == nil && filepath.IsLocal(rel) && moduleRoot(s.dir) == moduleRoot(s.Dir) {
			packages[0] = strings.TrimSuffix("./"+rel, "/.")
		}
	}
	return "replay: " + shellescape.QuoteCommand(slices.Concat(s.Command, []string{"-run", pattern, "-replay", token.String()}, packages, s.TestArguments)) + "\n"
}
