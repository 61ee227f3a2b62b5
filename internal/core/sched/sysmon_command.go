//go:build batonruntime

package sched

// In the command, Inspect is called from the host's own monitor thread, which
// knows when to sleep.
type sysmon struct{}

func (*sysmon) noteActivity(*Scheduler) {}
