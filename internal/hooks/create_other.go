//go:build batonruntime && !unix

package hooks

// keepFromSubprocesses is never reached: here the runtime cannot create files.
func keepFromSubprocesses(int32) {}
