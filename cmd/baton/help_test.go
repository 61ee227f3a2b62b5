package main

import (
	"flag"
	"slices"
	"strings"
	"testing"
)

func TestEachCommandHasHelp(t *testing.T) {
	u := newUser(t)
	list := u.Baton("--help").Want(0, "BATON_STATS", "one that this command builds")
	for _, c := range commands() {
		list.Want(0, "\n  "+c.name+" ")
		text := u.Baton("help", c.name).Want(0, "Usage: baton "+c.name).Stdout
		u.Baton(c.name, "-h").Want(0, text)
	}
	u.Baton("test", "./...", "-v", "--help").Want(0, "-schedules N", "-save", "-mode", "-record file")
	u.Baton("view", "a.rec", "-h").Want(0, "-perfetto file")
	if text := u.Baton("run", "-race", "-h").Want(0, "-seed N").Stdout; strings.Contains(text, "-save") {
		t.Errorf("run's help has a flag that it refuses:\n%s", text)
	}
}

func TestHelpIsLeftToTheUsersProgram(t *testing.T) {
	if asksForHelp("run", []string{".", "-h"}) || asksForHelp("test", []string{".", "-args", "-h"}) {
		t.Error("baton took the program's -h")
	}
}

func TestFlagsInTheHelpAreScanned(t *testing.T) {
	testFlags().VisitAll(func(f *flag.Flag) {
		if value, _ := flag.UnquoteUsage(f); isUsersFlag(f.Name) || slices.Contains(valueFlags, f.Name) != (value != "") {
			t.Errorf("-%s is missing from valueFlags or switches", f.Name)
		}
	})
}

func TestVersion(t *testing.T) {
	u := newUser(t)
	u.Baton("--version").Want(0, u.Baton("version").Want(0, "baton ", "for go1.26 and go1.27").Stdout)
}
