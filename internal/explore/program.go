package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"

	"al.essio.dev/pkg/shellescape"
)

// Searches reports whether o asks for a search of a program, which otherwise runs once.
func (o *Options) Searches() bool { return o.Replay == "" && (o.Schedules > 0 || o.For > 0 || o.tuned) }

// Program runs the program argv on one schedule or, if o asks for that, searches it. It
// returns the exit status, or an [exec.ExitError] if the program has failed of itself.
func (o *Options) Program(ctx context.Context, argv, env []string, out io.Writer, user Messenger) (status int, err error) {
	t := target{launcher: executable{argv, env}}
	var v *verdict
	if o.Searches() {
		v, err = o.judge(ctx, t, nil, func(explored int) { user.Progress(func() string { return plural(explored, "schedule") }) })
	} else {
		v, status, err = o.runOnce(ctx, t)
	}
	user.Note("")
	if err != nil || v == nil {
		return status, err
	}
	if v.finding == nil {
		for _, line := range append([]string{v.coverage}, v.notes...) {
			if _, err := fmt.Fprintln(out, "baton:", line); err != nil {
				return 0, err
			}
		}
		return 0, nil
	}
	replay := slices.Concat(o.Command, []string{"-replay", v.finding.run.token.String()}, o.Arguments)
	var recorded string
	if o.Searches() {
		recorded, err = o.recordFinding(ctx, t, v)
	} else if o.Record != "" {
		recorded, err = o.annotate(v, v.finding.run)
	}
	_, printErr := fmt.Fprintf(out, "%s%s\n%sreplay: %s\n", wholeLines(v.output), explain(v, true), recorded, shellescape.QuoteCommand(replay))
	return max(status, 1), cmp.Or(err, printErr)
}

// runOnce runs the program on baton's own standard files. There is no verdict if the
// program has said all there is to say.
func (o *Options) runOnce(ctx context.Context, t target) (v *verdict, status int, err error) {
	t.record = o.Record
	p := t.plan(o.firstToken(""))
	if p.search, p.trace = o.Replay != "", true; p.search {
		if p.token, err = ParseToken(o.Replay); err == nil && p.token.Test != 0 {
			err = errors.New("the replay token is for a test; pass it to baton test")
		}
		if err != nil {
			return nil, 0, err
		}
		if p.token.endedEarly() { // the program may have grown, and cannot run twice to tell
			p.token = p.token.patient()
		}
	}
	rep, err := t.work(ctx, p, attached)
	if err != nil {
		return nil, 0, err
	}
	r := t.onlyRun(ctx, rep, p.token)
	if o.Replay == "" && r.outcome != deadlocked && r.outcome != livelocked {
		return nil, 0, rep.exit
	}
	if v = replayVerdict(r, p.token); o.Replay == "" {
		v.frequency = fmt.Sprint("with seed ", o.Seed)
	}
	if exit, ok := errors.AsType[*exec.ExitError](rep.exit); ok {
		status = exit.ExitCode()
	}
	return v, status, nil
}
