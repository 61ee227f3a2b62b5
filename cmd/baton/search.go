package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"github.com/baton/baton/internal/explore"
	"github.com/baton/baton/internal/toolchain"
)

// exploreCommand is the subcommand that go test starts in place of each test binary.
const exploreCommand = "explore"

// A job is what each explore subcommand is told.
type job struct {
	Options  *explore.Options
	Messages string   // a named pipe
	Progress bool     // baton shows a progress line
	Env      []string // the user's own settings: see isShadowVariable
}

// searchTests runs go test, with itself standing in for each test binary.
func searchTests(cache toolchain.Cache, o *explore.Options, args []string) error {
	if name := firstFlag("test", args, needsParallel); name != "" {
		return usageError(fmt.Sprintf("-%s needs -mode parallel", name))
	}
	if err := o.CheckKnown(); err != nil {
		return err
	}
	tool, err := openGoTool(cache, toolchain.Deterministic)
	if err != nil {
		return err
	}
	defer tool.shadow.Close()
	if temp := os.TempDir(); !filepath.IsAbs(temp) { // each package is searched in its own directory
		if err := os.Setenv("TMPDIR", filepath.Join(o.Dir, temp)); err != nil {
			return err
		}
	}
	dir, err := os.MkdirTemp("", "baton-test-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	o.RecordClaim = filepath.Join(dir, "recorded")
	console := newConsole()
	j := job{Options: o, Messages: filepath.Join(dir, "messages"), Progress: console.live}
	j.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool { return !isShadowVariable(setting) })
	stop, err := console.listen(j.Messages)
	if err != nil {
		return err
	}
	defer stop()
	file := filepath.Join(dir, "job")
	release, err := j.publish(file)
	if err != nil {
		return err
	}
	defer release()
	tool.stdout = console
	return tool.runWithStandIn("test", args, exploreCommand, file)
}

// publish writes j to file, and locks that until release, a signal or baton's death. That is
// how the explore subcommands learn to stop: go test, when a signal ends it, leaves them running.
func (j job) publish(file string) (release func(), err error) {
	text, err := json.Marshal(j)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(file, text, 0o600); err != nil {
		return nil, err
	}
	lock := flock.New(file)
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	ctx, release := untilSignal()
	context.AfterFunc(ctx, func() { _ = lock.Close() }) // exiting unlocks it too
	return release, nil
}

// exploreTests is the explore subcommand: args are a job's file and a test binary's command line.
func exploreTests(args []string) error {
	if len(args) < 2 {
		return usageError(exploreCommand + " is for baton's own use")
	}
	text, err := os.ReadFile(args[0])
	if err != nil {
		return err
	}
	var j job
	if err := json.Unmarshal(text, &j); err != nil {
		return err
	}
	user, err := dialConsole(j.Messages, j.Progress)
	if err != nil {
		return err
	}
	defer user.close()
	// What the tests themselves build gets the user's own toolchain.
	env := append(slices.DeleteFunc(os.Environ(), isShadowVariable), j.Env...)
	ctx, stop := untilSignal()
	defer stop()
	go func() {
		if flock.New(args[0]).RLock() == nil { // see publish
			stop()
		}
	}()
	ok, err := j.Options.Tests(ctx, args[1:], env, os.Stdout, user)
	if err != nil && ctx.Err() != nil && j.Progress {
		user.Note("baton: " + err.Error()) // an interrupted go test may drop the output
	} else if err != nil || ok {
		return err
	}
	return exitStatus(1)
}

// searchProgram runs the program argv, which has been built in deterministic mode.
func searchProgram(o *explore.Options, argv []string) error {
	ctx := context.Background()
	if o.Searches() { // else the signals are the program's
		var stop context.CancelFunc
		ctx, stop = untilSignal()
		defer stop()
	}
	status, err := o.Program(ctx, argv, os.Environ(), os.Stderr, newConsole())
	if err == nil && status != 0 {
		return exitStatus(status)
	}
	return err
}
