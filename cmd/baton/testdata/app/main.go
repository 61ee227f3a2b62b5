// App does what its first argument names, and otherwise describes its build.
package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strings"
	"syscall"
)

var (
	tags   = map[string]bool{}
	linked string // set by -ldflags
)

func main() {
	switch append(os.Args, "")[1] {
	case "echo":
		input, _ := io.ReadAll(os.Stdin)
		fmt.Printf("%q %q\n", os.Args[2:], input)
		os.Exit(42)
	case "env":
		fmt.Print(strings.Join(os.Environ(), "\x00"))
	case "cat":
		text, _ := os.ReadFile(os.Args[2])
		os.Stdout.Write(text)
	case "panic":
		panic("as asked")
	case "race":
		done := make(chan bool)
		go func() { linked = "a"; done <- true }()
		linked = "b"
		<-done
	case "trap":
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, syscall.SIGTERM)
		fmt.Println("ready")
		<-signals
		os.Exit(43)
	case "wait":
		fmt.Println("ready")
		io.ReadAll(os.Stdin)
	default:
		_, file, _, _ := runtime.Caller(0)
		fmt.Println(describe(), "linked="+linked, "file="+file)
	}
}

// describe says whether the core is in this executable, and which tags were set.
func describe() string {
	path, _ := os.Executable()
	self, _ := os.ReadFile(path)
	symbol := strings.ToLower("RUNTIME.BATON_") // not to be found in this file's strings
	return fmt.Sprintf("core=%v baton=%v extra=%v", bytes.Contains(self, []byte(symbol)), tags["baton"], tags["extra"])
}
