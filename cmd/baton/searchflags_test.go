package main

import (
	"strings"
	"testing"

	"github.com/baton/baton/internal/explore"
)

func TestAReplayRepeatsOnlyWhatItNeeds(t *testing.T) {
	o := &explore.Options{Dir: startDir}
	describeCommand(o, "test", strings.Fields("-race -count 2 ./a -test.run X -test.coverprofile=c -tags t --args -db x"))
	got := strings.Join(o.Command, " ") + " | " + strings.Join(o.Arguments, " ") + " | " + strings.Join(o.TestArguments, " ")
	if want := "baton test -race -tags t | ./a | --args -db x"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
