package trial

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/baton/baton/bench/internal/work"
)

func rusage() syscall.Rusage {
	var usage syscall.Rusage
	work.Check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage
}

func cpuTime() time.Duration {
	usage := rusage()
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// peakMemory prefers /proc because on Linux, getrusage's peak starts from that
// of the parent process.
func peakMemory() int64 {
	if status, err := os.ReadFile("/proc/self/status"); err == nil {
		_, rest, _ := strings.Cut(string(status), "VmHWM:")
		var kib int64
		if _, err := fmt.Sscan(rest, &kib); err == nil {
			return kib << 10
		}
	}
	peak := int64(rusage().Maxrss) //nolint:unconvert // narrower on some systems
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}
