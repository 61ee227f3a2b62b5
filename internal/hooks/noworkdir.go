//go:build batonruntime && !(linux && (amd64 || arm64))

package hooks

// workingDir returns nothing: here the runtime has no way to ask.
func workingDir() string { return "" }
