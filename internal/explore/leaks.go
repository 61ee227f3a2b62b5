package explore

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A leakCensus tells the leaks that only some schedules cause from those that all do.
// A leak goes by the go statement that made the G.
type leakCensus struct {
	counts map[position]int
	varies bool

	// Runs are told apart by their sets of leaks.
	seen      map[string]int
	witnesses map[string]*run // in fresh processes
}

const (
	mostLeakSets = 100
	// A set that has been seen only in warm workers is tried so often in a fresh one.
	triesPerLeakSet = 4
)

func leakSet(r *run) string {
	if len(r.leaks) == 0 {
		return ""
	}
	return fmt.Sprint(r.leaks)
}

// isNews reports whether a fresh run like r would add to the evidence.
func (c *leakCensus) isNews(r *run) bool {
	if c.seen == nil {
		c.seen = map[string]int{}
	}
	set := leakSet(r)
	if r.cutOff || c.witnesses[set] != nil || len(c.seen) >= mostLeakSets {
		return false
	}
	c.seen[set]++
	return c.seen[set] <= triesPerLeakSet
}

func (c *leakCensus) add(r *run) {
	if c.witness(r); c.counts == nil {
		c.counts = map[position]int{}
	}
	for at, sure := range r.leaks {
		if sure {
			c.counts[at]++
		}
	}
}

func (c *leakCensus) witness(r *run) {
	if c.witnesses == nil {
		c.witnesses = map[string]*run{}
	}
	if set := leakSet(r); r.fresh && !r.cutOff && c.witnesses[set] == nil && len(c.witnesses) < mostLeakSets {
		c.witnesses[set] = r
		c.varies = slices.ContainsFunc(c.all(), func(l leak) bool { return !l.always })
	}
}

type leak struct {
	at      position
	witness *run
	always  bool
}

// all returns the leaks, those that only some schedules cause first.
func (c *leakCensus) all() []leak {
	found := map[position]leak{}
	for _, r := range c.witnesses {
		for at, sure := range r.leaks {
			if other := found[at].witness; sure && (other == nil || r.token.Seed < other.token.Seed) {
				found[at] = leak{at, r, c.inEvery(at)}
			}
		}
	}
	rank := map[bool]int{true: 1}
	return slices.SortedFunc(maps.Values(found), func(a, b leak) int {
		return cmp.Or(rank[a.always]-rank[b.always], a.at.compare(b.at))
	})
}

func (c *leakCensus) inEvery(at position) bool {
	for _, r := range c.witnesses {
		if _, maybe := r.leaks[at]; !maybe {
			return false
		}
	}
	return true
}
