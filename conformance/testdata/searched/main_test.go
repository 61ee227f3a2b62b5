package searched

import (
	"fmt"
	"os"
	"testing"

	"example.com/conformance/shuffle"
)

func TestMain(m *testing.M) {
	fmt.Println("set up")
	m.Run()
}

func TestFingerprint(t *testing.T) {
	log := func() {}
	if os.Getenv("LOG") != "" {
		log = func() { t.Log("logged", map[int]int{1: 1, 2: 2}) }
	}
	fmt.Println("fingerprint", shuffle.Fingerprint(log))
}
