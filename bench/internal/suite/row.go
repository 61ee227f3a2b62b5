// Package suite defines the benchmark's rows: what runs, on which sides, what
// it must compute, and how well baton has to do.
package suite

// Side is one of the implementations that a row compares.
type Side string

// The sides. Stock and Command run the same source.
const (
	Stock    Side = "stock"
	Command  Side = "command"
	Library  Side = "library"
	Ants     Side = "ants"
	Pond     Side = "pond"
	Gopool   Side = "gopool"
	Errgroup Side = "errgroup"
	Xsync    Side = "xsync"
	Threads  Side = "threads"
)

// Sides lists every side.
var Sides = []Side{Stock, Command, Library, Ants, Pond, Gopool, Errgroup, Xsync, Threads}

// IsBaton reports whether s runs on baton, and so is held to targets.
func (s Side) IsBaton() bool { return s == Command || s == Library }

// Params shape a workload. Each [Workload] says which it reads.
type Params struct {
	N         int  // operations in all
	Tasks     int  // long-lived tasks that share the operations
	Consumers int  // long-lived tasks on the receiving end
	Cap       int  // channel capacity
	Steps     int  // steps of work.Burn per operation
	Outside   bool // the library is called from a plain goroutine, not from a G
}

// Row is one line of the comparison.
type Row struct {
	Name     string
	Workload Workload
	Params   // at the small size
	Sides    []Side
	Metric   Metric
	Target   Target

	// Fixed rows have one meaningful size, and are not repeated at a larger one.
	Fixed bool
	// Procs, if not zero, is the only number of Ps at which the row makes sense.
	Procs int
}

// TargetProcs is the number of Ps at which targets apply, for rows that do not
// fix their own.
const TargetProcs = 2

// Target is what baton's sides must reach. Zero fields demand nothing.
type Target struct {
	Ratio   float64 // least advantage over stock Go
	AtMost  float64 // bound on the figure itself
	AtLeast float64

	// The library must have RivalRatio as its advantage over Rival.
	Rival      Side
	RivalRatio float64
}
