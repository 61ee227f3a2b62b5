//go:build batonruntime

package host

// Switch stops c, the caller, settles it, and resumes the Context that it has aimed at.
func (*Context) Switch() { exchange() }

func exchange()
