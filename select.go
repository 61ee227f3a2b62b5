package baton

import (
	"context"
	"math"
	"time"
	"unsafe"

	"github.com/baton/baton/internal/core/channel"
	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Case is one alternative of a [Select]. The zero Case is never ready.
type Case struct {
	// It is kept to four words, which the compiler holds in registers. A context
	// takes the two pointers.
	core channel.Case[caseExtra]
}

type caseExtra struct {
	ok   *bool
	kind caseKind
}

// A caseKind is one of these constants or, if positive, a timeout.
type caseKind int64

const (
	channelCase caseKind = -iota
	defaultCase
	contextCase
)

// RecvCase returns a Case that receives from c. If it is chosen, *v and *ok get the
// results of [Chan.Recv]. Either may be nil.
func (c *Chan[T]) RecvCase(v *T, ok *bool) Case {
	host.Escape(c)
	return Case{channel.Case[caseExtra]{Extra: caseExtra{ok: ok}, Port: c.erase().RecvPort(), Value: unsafe.Pointer(v)}}
}

// SendCase returns a Case that sends *v on c. It reads *v only during [Select].
func (c *Chan[T]) SendCase(v *T) Case {
	if v == nil {
		panic("baton: SendCase of a nil pointer")
	}
	host.Escape(c)
	host.EscapeTargets(v)
	return Case{channel.Case[caseExtra]{Port: c.erase().SendPort(), Value: unsafe.Pointer(v)}}
}

// TimeoutCase returns a Case that is chosen if no other has become ready within d
// of the call of [Select].
func TimeoutCase(d time.Duration) Case {
	return Case{channel.Case[caseExtra]{Extra: caseExtra{kind: caseKind(max(d, 1))}}}
}

// ContextCase returns a Case that is ready once ctx is done.
func ContextCase(ctx context.Context) Case {
	if ctx == nil {
		panic("baton: ContextCase of a nil Context")
	}
	host.Escape(ctx)
	words := *(*[2]unsafe.Pointer)(unsafe.Pointer(&ctx))
	return Case{channel.Case[caseExtra]{Extra: caseExtra{ok: (*bool)(words[0]), kind: contextCase}, Value: words[1]}}
}

func (c *Case) context() context.Context {
	words := [2]unsafe.Pointer{unsafe.Pointer(c.core.Extra.ok), c.core.Value}
	return *(*context.Context)(host.NoEscape(unsafe.Pointer(&words))) // ContextCase made it escape
}

// DoneCase returns a Case that is ready once the native channel done is closed. Nothing
// may be sent on done. To wait, it takes a goroutine, which a [ContextCase] does not.
func DoneCase(done <-chan struct{}) Case { return ContextCase(closing(done)) }

// A closing is a Context that ends when the channel is closed.
type closing <-chan struct{}

func (closing) Deadline() (time.Time, bool) { return time.Time{}, false }
func (closing) Value(any) any               { return nil }
func (c closing) Done() <-chan struct{}     { return c }

func (c closing) Err() error {
	select {
	case _, sent := <-c:
		if sent {
			panic("baton: a value was sent on the channel of a DoneCase")
		}
		return context.Canceled
	default:
		return nil
	}
}

// DefaultCase returns a Case that is chosen if no other is ready.
func DefaultCase() Case {
	return Case{channel.Case[caseExtra]{Extra: caseExtra{kind: defaultCase}}}
}

// Select waits until one of the cases is ready, performs it, and returns its index.
// If several are ready, each is as likely as the others. It allocates only if it
// has to wait with a [ContextCase].
func Select(cases ...Case) int { return selectBy(cases, 0) }

// SelectInOrder is Select, but of the cases that are ready it takes the first.
func SelectInOrder(cases ...Case) int { return selectBy(cases, channel.InOrder) }

// selectBy takes channel.InOrder or zero.
func selectBy(cases []Case, order int) int {
	sched.GiveWay()
	host.Step(event.Select, nil)
	// The core keeps channels and sent values, which their Cases have made escape. It
	// keeps no pointer to a variable, though escape analysis cannot tell the fields apart.
	first := host.NoEscape(unsafe.Pointer(unsafe.SliceData(cases)))
	core := unsafe.Slice((*channel.Case[caseExtra])(first), len(cases))
	var kinds caseKind
	for i := range core {
		kinds |= core[i].Extra.kind
		if host.Race && core[i].Port.Sends() {
			core[i].Port.Chan().Note.Sending()
		}
	}
	var index int
	var r channel.Result
	if kinds == channelCase {
		index, r = channel.Wait(core, nil, order)
	} else {
		index, r = selectMixed(unsafe.Slice((*Case)(first), len(cases)), core, order)
	}
	if chosen := &core[index].Extra; chosen.kind == channelCase && chosen.ok != nil {
		*chosen.ok = r == channel.Done
	}
	return index
}

// others is what a Select has besides channels. Its indices are channel.None
// where it has no such case.
type others struct {
	fallback  int // the default case
	timeout   int // the shortest
	contexts  int // how many
	done      int // how many of them are
	firstDone int
	someDone  int // one of those, at random
}

func survey(cases []Case) others {
	o := others{fallback: channel.None, timeout: channel.None, someDone: channel.None}
	shortest := caseKind(math.MaxInt64)
	for i := range cases {
		switch kind := cases[i].core.Extra.kind; {
		case kind == defaultCase && o.fallback != channel.None:
			panic("baton: Select with more than one DefaultCase")
		case kind == defaultCase:
			o.fallback = i
		case kind == contextCase:
			if o.contexts++; cases[i].context().Err() != nil {
				if o.done++; host.Choose(o.done) == 0 {
					o.someDone = i
				}
				if o.done == 1 {
					o.firstDone = i
				}
			}
		case kind > 0 && kind <= shortest:
			o.timeout, shortest = i, kind
		}
	}
	return o
}

func selectMixed(cases []Case, core []channel.Case[caseExtra], order int) (index int, r channel.Result) {
	o, returned := survey(cases), false
	if o.contexts > 0 && o.done == 0 {
		// The end of a context reaches a select late, so a close that follows it could get there first.
		defer func() {
			if returned {
				return
			}
			if late := survey(cases); late.done > 0 {
				if v := recover(); v != nil && v != any(channel.SendOnClosed) {
					panic(v)
				}
				index = late.firstDone
			}
		}()
	}
	index, r = selectSurveyed(cases, core, o, order)
	returned = true
	return index, r
}

func selectSurveyed(cases []Case, core []channel.Case[caseExtra], o others, order int) (index int, r channel.Result) {
	switch {
	case order != channel.InOrder:
		index, r = channel.Poll(core, o.done)
	case o.done > 0:
		if index, r = channel.Poll(core[:o.firstDone], order); index == channel.None {
			return o.firstDone, r
		}
	default:
		index, r = channel.Poll(core, order)
	}
	if self := sched.Current(); index == channel.None && o.contexts > 0 && o.fallback == channel.None && self.Scheduled() && self.Crowded() {
		// Watching a context costs more than a turn of the Gs that may be about to answer.
		self.Yield()
		if order == channel.InOrder && survey(cases).done > 0 {
			return selectMixed(cases, core, order)
		}
		index, r = channel.Poll(core, order)
	}
	if index == channel.None && o.contexts > 0 {
		// One may have ended before the moment at which no channel was ready.
		if o = survey(cases); o.done > 0 {
			return selectMixed(cases, core, order)
		}
	}
	switch {
	case index == channel.Rival:
		return o.someDone, r
	case index != channel.None:
		return index, r
	case o.fallback != channel.None:
		return o.fallback, r
	}
	return waitWithAlarm(cases, core, o, order)
}
