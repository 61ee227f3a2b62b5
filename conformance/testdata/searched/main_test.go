package searched

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"testing"

	"example.com/conformance/shuffle"
)

func TestMain(m *testing.M) {
	fmt.Println("set up")
	if os.Getenv("SETUP_FAILS") != "" {
		if _, err := os.Stat("listed"); err == nil {
			log.Fatal("the database is down")
		}
		_ = os.Mkdir("listed", 0o777) // if that fails, so does the test of this
	}
	m.Run()
	if seconds := os.Getenv("TEARDOWN"); seconds != "" {
		_ = exec.Command("sleep", seconds).Run() // it may be killed
	}
}

func TestFingerprint(t *testing.T) {
	note := func() {}
	if os.Getenv("LOG") != "" {
		note = func() { t.Log("logged", map[int]int{1: 1, 2: 2}) }
	}
	fmt.Println("fingerprint", shuffle.Fingerprint(note))
}

// No two processes can run this at once.
func TestExclusive(t *testing.T) {
	if err := os.Mkdir("in use", 0o777); err != nil {
		t.Fatal(err)
	}
	defer os.Remove("in use")
	<-start(func() { _ = exec.Command("sleep", "0.02").Run() }) // only its length matters
}
