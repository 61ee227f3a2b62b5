package conformance

import (
	"flag"
	"testing"

	"github.com/baton/baton/internal/usertest"
)

var all = flag.Bool("all", false, "run all of std, and every concurrent program in GOROOT/test")

func TestMain(m *testing.M) { usertest.Main(m) }
