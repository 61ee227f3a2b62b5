//go:build batonruntime && go1.27

package hooks

// asyncTimers is false: the setting is gone.
func asyncTimers() bool { return false }
