//go:build batonruntime

package hooks

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
)

// startObserving obeys BATON_RECORD, which it keeps from subprocesses, and BATON_SCHEDTRACE.
func startObserving() {
	if text := gogetenv("BATON_SCHEDTRACE"); text != "" {
		if schedTrace.interval = sched.ParseInterval(text); schedTrace.interval == 0 {
			print(sched.BadInterval)
			exit(2)
		}
	}
	if name, _ := host.TakeEnv("BATON_RECORD"); name != "" && !BatonStartRecording(name) {
		print("baton: cannot write the recording ", name, "\n")
		exit(2)
	}
}

var schedTrace struct{ interval, next, nextFlush int64 }

const flushPeriod = 50 * host.Millisecond

// observe is called by the monitor.
func observe(now int64) {
	t := &schedTrace
	if t.interval > 0 && now >= t.next {
		t.next = now + t.interval
		printlock()
		scheduler.PrintQueues(now - runtimeInitTime)
		printunlock()
	}
	if now >= t.nextFlush {
		t.nextFlush = now + flushPeriod
		recorder.Flush()
	}
}
