package main

import (
	"flag"
	"fmt"
	"strings"
)

const environmentHelp = `  BATON_CACHE        the cache directory (default: baton, in the user's cache directory)
  BATON_STATS        a file to which a program writes its scheduler's counters on exit
  BATON_RECORD       a file to which a program writes a recording
  BATON_SCHEDTRACE   an interval, such as 1s, at which a program prints its queues' lengths
  BATON_NETPOLL      host, to use Go's network poller and not baton's
  NO_COLOR           anything, for no colour on a terminal

A program here is one that this command builds. One that only uses the library reads
just BATON_SCHEDTRACE, and has baton.ReadStats and baton.StartRecording instead.
`

func help(args []string) error {
	switch len(args) {
	case 0:
		_, err := fmt.Print(overview(bold))
		return err
	case 1:
		c, err := findCommand(args[0])
		if err != nil {
			return err
		}
		return c.printHelp()
	}
	return usageError("help takes one command")
}

// overview returns the list of commands, with its headings in the given style.
func overview(heading func(...any) string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Baton runs Go programs on its own scheduler and channels, and finds concurrency bugs in tests.\n\n")
	fmt.Fprintf(&text, "%s baton [-C dir] command [arguments]\n\n%s\n", heading("Usage:"), heading("Commands:"))
	for _, c := range commands() {
		fmt.Fprintf(&text, "  %-10s%s\n", c.name, c.summary)
	}
	fmt.Fprintf(&text, "\n%s\n%s\nTry 'baton run .' or 'baton test ./...'. For flags, run 'baton help test' and the like.\n", heading("Environment:"), environmentHelp)
	return text.String()
}

func (c command) printHelp() error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s baton %s\n\n%s\n", bold("Usage:"), strings.TrimSpace(c.name+" "+c.arguments), c.about)
	if c.flags != nil {
		fmt.Fprintf(&text, "\n%s\n", bold("Flags:"))
		c.flags.VisitAll(func(f *flag.Flag) {
			value, usage := flag.UnquoteUsage(f)
			fmt.Fprintf(&text, "  %-18s%s\n", "-"+f.Name+" "+value, usage)
		})
	}
	_, err := fmt.Print(text.String())
	return err
}

// asksForHelp reports whether args have a -h that is not for the user's own program or test.
func asksForHelp(command string, args []string) bool {
	if command != "run" {
		command = "test" // whose flags may be anywhere
	}
	return hasFlag(command, args, "h", "help")
}

// seeHelp returns the line that follows a usageError of a command, or of none.
func seeHelp(command string) string {
	return fmt.Sprintf("\nRun '%s' for usage.", strings.TrimSpace("baton help "+command))
}
