//go:build !batonruntime && !linux

package host

// Outside Linux the host's own timers are finer than a millisecond.
const canDoze = false

func doze(*Word, uint32, int64) {}

func rouse(*Word) {}

func yieldCore() {}
