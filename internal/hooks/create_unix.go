//go:build batonruntime && unix

package hooks

func keepFromSubprocesses(fd int32) { closeonexec(fd) }
