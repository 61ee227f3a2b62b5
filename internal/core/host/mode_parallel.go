//go:build !(batonruntime && batonsearch)

package host

// Deterministic is true where a Policy picks each G, and time is virtual.
const Deterministic = false

// A GNote is what the Policy keeps in a G.
type GNote struct{}

func virtualNow() int64 { return 0 } //nolint:unused // the library's clock is always real
