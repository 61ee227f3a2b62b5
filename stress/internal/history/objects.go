package history

import (
	"fmt"
	"sync/atomic"

	"github.com/baton/baton/stress/internal/api"
)

// objects are the channels and locks of one run.
type objects struct {
	api   api.API[int]
	chans map[int]api.Chan[int]
	locks [Locks]api.Mutex
	rw    api.RWMutex

	// The holds that no G has yet set out to undo. Undoing one too many would be fatal.
	writers [Locks]atomic.Int64
	readers atomic.Int64
}

func newObjects(a api.API[int], capacities [Chans]int) *objects {
	o := &objects{api: a, chans: map[int]api.Chan[int]{Nil: a.NilChan()}, rw: a.NewRWMutex()}
	o.locks = [Locks]api.Mutex{Mutex: a.NewMutex(), RWMutex: o.rw}
	for i, n := range capacities {
		if n == Roomy {
			o.chans[i] = a.NewRoomy(n)
		} else {
			o.chans[i] = a.NewChan(n)
		}
	}
	return o
}

// claim reports whether op may be performed.
func (o *objects) claim(op Op) bool {
	switch op.Kind {
	case Unlock:
		return takeOne(&o.writers[op.On])
	case RUnlock:
		return takeOne(&o.readers)
	}
	return true
}

func takeOne(holds *atomic.Int64) bool {
	for n := holds.Load(); n > 0; n = holds.Load() {
		if holds.CompareAndSwap(n, n-1) {
			return true
		}
	}
	return false
}

// credit notes the hold that op has got, if any.
func (o *objects) credit(op Op, r Result) {
	switch {
	case r.Failed:
	case op.Kind == Lock || op.Kind == TryLock:
		o.writers[op.On].Add(1)
	case op.Kind == RLock || op.Kind == TryRLock:
		o.readers.Add(1)
	}
}

func (o *objects) perform(op Op) (r Result) {
	defer func() {
		if v := recover(); v != nil {
			r = Result{Panic: fmt.Sprint(v)}
		}
	}()
	switch op.Kind {
	case Plain, Try:
		r = o.transfer(op.Cases[0], op.Kind == Plain)
	case Select, SelectDefault:
		r = o.choose(op.Cases, op.Kind == Select)
	case Close:
		o.chans[op.On].Close()
	case Len:
		r.Value = o.chans[op.On].Len()
	case Lock:
		o.locks[op.On].Lock()
	case TryLock:
		r.Failed = !o.locks[op.On].TryLock()
	case Unlock:
		o.locks[op.On].Unlock()
	case RLock:
		o.rw.RLock()
	case TryRLock:
		r.Failed = !o.rw.TryRLock()
	case RUnlock:
		o.rw.RUnlock()
	}
	return r
}

func (o *objects) transfer(c Case, wait bool) Result {
	switch ch := o.chans[c.Chan]; {
	case c.Send != 0 && wait:
		ch.Send(c.Send)
		return Result{}
	case c.Send != 0:
		return Result{Failed: !ch.TrySend(c.Send)}
	case wait:
		v, ok := ch.Recv()
		return Result{Value: v, Closed: !ok}
	default:
		v, ok, ready := ch.TryRecv()
		return Result{Failed: !ready, Value: v, Closed: ready && !ok}
	}
}

func (o *objects) choose(cases []Case, wait bool) Result {
	all := make([]api.Case[int], len(cases))
	for i, c := range cases {
		all[i] = api.Case[int]{Chan: o.chans[c.Chan], Sends: c.Send != 0, Value: c.Send}
	}
	index, v, ok := o.api.Select(all, api.Limit{Default: !wait})
	if index == api.None {
		return Result{Failed: true, Value: v}
	}
	return Result{Case: index, Value: v, Closed: !all[index].Sends && !ok}
}
