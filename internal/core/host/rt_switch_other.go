//go:build batonruntime && !amd64

package host

// Switch stops c, the caller, settles it, and resumes the Context that it has aimed at.
func (*Context) Switch() { mcall(exchange) }

func exchange(gp *g) { gogo(&trade(gp).sched) }
