package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

var mode = flag.String("mode", "", "a flag that baton has too")

func TestDescribe(t *testing.T) { fmt.Println(describe(), "mode="+*mode) }

func TestFail(t *testing.T) { t.Fatal("as asked") }

// TestNested runs this package with the tool that $TOOL names.
func TestNested(t *testing.T) {
	out, err := exec.Command(os.Getenv("TOOL"), "run", ".").CombinedOutput()
	fmt.Printf("nested: %s", out)
	if err != nil {
		t.Fatal(err)
	}
}
