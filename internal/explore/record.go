package explore

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"al.essio.dev/pkg/shellescape"

	"github.com/baton/baton/internal/record"
)

// recordFinding runs v's schedule once more, into the -record file, and returns a line
// that says so. Of all the findings of a command, the first gets the file.
func (o *Options) recordFinding(ctx context.Context, t target, v *verdict) (string, error) {
	if o.Record == "" || v.finding.outcome == timedOut {
		return "", nil
	}
	if o.RecordClaim != "" {
		if err := os.Mkdir(o.RecordClaim, 0o700); errors.Is(err, fs.ErrExist) {
			return "", nil
		}
	}
	t.record = o.Record
	r, err := t.once(ctx, v.finding.run.token, true)
	if err != nil {
		return "", err
	}
	return o.annotate(v, r)
}

// annotate adds v to the -record file, which the traced run r has written.
func (o *Options) annotate(v *verdict, r *run) (string, error) {
	if _, err := os.Stat(o.Record); err != nil {
		return "", err
	}
	e := newExplainer(r)
	note := record.Note{Finding: explain(v, false), Names: map[uint32]string{1: e.name(1)}}
	for _, s := range r.trail {
		note.Names[s.goid] = e.name(s.g)
	}
	if err := record.AppendNote(o.Record, note); err != nil {
		return "", err
	}
	return "recorded: baton view " + shellescape.Quote(o.Record) + "\n", nil
}
