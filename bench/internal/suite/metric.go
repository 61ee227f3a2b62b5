package suite

// Metric is the figure by which a row compares its sides.
type Metric int

// The metrics.
const (
	Time     Metric = iota // wall time of the timed part
	CPUTime                // user and system time of the timed part
	CPUShare               // CPUTime as a percentage of Time
	Median                 // of the delays that the workload records
	P90
	P99
	Allocs  // heap allocations per operation, once warm
	Bytes   // reported by the workload
	MiB     // reported by the workload
	NsPerOp // wall time for each operation
	Share   // reported by the workload: one amount of time over another
	Speedup // reported by the workload; the only metric of which more is better
)

// Unit returns the unit in which figures of m are given.
func (m Metric) Unit() string {
	return [...]string{
		Time: "ms", CPUTime: "ms CPU", CPUShare: "% of a core",
		Median: "µs median", P90: "µs p90", P99: "µs p99",
		Allocs: "allocs/op", Bytes: "B", MiB: "MiB", NsPerOp: "ns each", Share: "to 1", Speedup: "cores",
	}[m]
}

// Advantage returns how many times better figure is than base. It reports false
// for figures that are expected to be about zero, whose ratio is only noise.
func (m Metric) Advantage(figure, base float64) (float64, bool) {
	switch {
	case m == Allocs || m == CPUShare || figure <= 0 || base <= 0:
		return 0, false
	case m == Speedup:
		return figure / base, true
	}
	return base / figure, true
}
