//go:build batonruntime && !go1.27

package hooks

// asyncTimers reports whether timers' channels are to behave as before Go 1.23.
func asyncTimers() bool { return debug.asynctimerchan.Load() != 0 }
