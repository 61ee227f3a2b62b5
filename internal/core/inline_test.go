//go:build (amd64 || arm64) && !race && !baton

package core

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestAtomicsAreInlined(t *testing.T) {
	listing, err := exec.Command("go", "build", "-gcflags=-S", "./...").CombinedOutput()
	if err != nil || !strings.Contains(string(listing), "channel.(*Chan).send") {
		t.Fatalf("%v: %.2000s", err, listing)
	}
	if call := regexp.MustCompile(`CALL\s+sync/atomic\.\(\*(Int64|Uint32)\)\.\w+`).Find(listing); call != nil {
		t.Errorf("the core has a %s", call)
	}
}
