package main

import (
	"errors"
	"os"
	"os/exec"
)

var endingSignals = []os.Signal{os.Interrupt}

// forward leaves the matter to child: the console has sent it the interrupt too.
func forward(*os.Process, os.Signal) bool { return false }

// become runs the program as a child, since Windows cannot replace a process.
func become(argv []string) error {
	return supervise(exec.Command(argv[0], argv[1:]...))
}

func makePipe(string) error { return errors.ErrUnsupported }
