package model

import "github.com/baton/baton/stress/internal/history"

// Short ways to write Ops and Results. Channel i has the capacity i.

var capacities = [history.Chans]int{0, 1, 2}

const never = history.Never

func in(ch int) history.Case     { return history.Case{Chan: ch} }
func out(ch, v int) history.Case { return history.Case{Chan: ch, Send: v} }

func over(kind history.Kind) func(...history.Case) history.Op {
	return func(cases ...history.Case) history.Op { return history.Op{Kind: kind, Cases: cases} }
}

var (
	do, try      = over(history.Plain), over(history.Try)
	choose, poll = over(history.Select), over(history.SelectDefault)
)

func closing(ch int) history.Op         { return history.Op{Kind: history.Close, On: ch} }
func length(ch int) history.Op          { return history.Op{Kind: history.Len, On: ch} }
func onRW(kind history.Kind) history.Op { return history.Op{Kind: kind, On: history.RWMutex} }

var (
	wlock, tryLock, unlock   = onRW(history.Lock), onRW(history.TryLock), onRW(history.Unlock)
	rlock, tryRLock, runlock = onRW(history.RLock), onRW(history.TryRLock), onRW(history.RUnlock)
)

var (
	done, failed = history.Result{}, history.Result{Failed: true}
	closed       = history.Result{Closed: true}
	sendPanic    = history.Result{Panic: "send on closed channel"}
	closePanic   = history.Result{Panic: "close of closed channel"}
)

func got(v int) history.Result { return history.Result{Value: v} }
