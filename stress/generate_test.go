package stress

import (
	"slices"

	"pgregory.net/rapid"

	"github.com/baton/baton/stress/internal/api"
	"github.com/baton/baton/stress/internal/history"
)

// The Kinds that a Program draws from; rapid favours the first ones, and repeats add weight.
var (
	channelKinds = []history.Kind{
		history.Plain, history.Select, history.Try, history.SelectDefault,
		history.Plain, history.Select, history.Try, history.SelectDefault, history.Len,
	}
	closingKinds = slices.Concat(channelKinds, []history.Kind{history.Close})
	lockKinds    = []history.Kind{
		history.Unlock, history.Lock, history.RUnlock, history.RLock,
		history.Unlock, history.TryLock, history.RUnlock, history.TryRLock,
	}
	allKinds = slices.Concat(closingKinds, lockKinds)
)

// A generator draws one Program. Some keep to a few Kinds and channels, so that their Gs meet often.
type generator struct {
	kinds []history.Kind
	chans int
	sent  int // the last value given to a Case
}

var programs = rapid.Custom(func(t *rapid.T) history.Program {
	var p history.Program
	for i := range p.Capacities {
		p.Capacities[i] = rapid.SampledFrom([]int{0, 1, 0, 2, 3, 5, history.Roomy}).Draw(t, "capacity")
	}
	g := generator{
		kinds: rapid.SampledFrom([][]history.Kind{channelKinds, closingKinds, lockKinds, allKinds}).Draw(t, "kinds"),
		chans: rapid.IntRange(1, history.Chans).Draw(t, "channels"),
	}
	script := rapid.Custom(func(t *rapid.T) history.Script { return rapid.SliceOfN(rapid.Custom(g.op), 1, 8).Draw(t, "ops") })
	round := rapid.Custom(func(t *rapid.T) history.Round { return rapid.SliceOfN(script, 2, 4).Draw(t, "scripts") })
	p.Rounds = rapid.SliceOfN(round, 1, 3).Draw(t, "rounds")
	return p
})

func (g *generator) op(t *rapid.T) history.Op {
	op := history.Op{Kind: rapid.SampledFrom(g.kinds).Draw(t, "kind")}
	switch op.Kind {
	case history.Plain, history.Try:
		op.Cases = []history.Case{g.oneCase(t)}
	case history.Select, history.SelectDefault:
		op.Cases = rapid.SliceOfN(rapid.Custom(g.oneCase), 1, api.MaxCases).Draw(t, "cases")
	case history.Close, history.Len:
		op.On = g.channel(t)
	case history.Lock, history.TryLock, history.Unlock:
		op.On = rapid.IntRange(0, history.Locks-1).Draw(t, "lock")
	default:
		op.On = history.RWMutex
	}
	return op
}

func (g *generator) oneCase(t *rapid.T) history.Case {
	c := history.Case{Chan: g.channel(t)}
	if rapid.Bool().Draw(t, "sends") {
		g.sent++
		c.Send = g.sent
	}
	return c
}

func (g *generator) channel(t *rapid.T) int {
	if rapid.IntRange(0, 15).Draw(t, "nil") == 15 {
		return history.Nil
	}
	return rapid.IntRange(0, g.chans-1).Draw(t, "channel")
}
