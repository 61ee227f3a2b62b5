// Package history runs small concurrent programs, and records what each operation did.
package history

import (
	"fmt"
	"strings"
)

// The sizes of every Program.
const (
	Chans = 3
	Locks = 2 // Mutex and RWMutex
)

// The indices of the nil channel, and of the locks.
const (
	Nil     = -1
	Mutex   = 0
	RWMutex = 1
)

// Roomy is a capacity that no Program fills. The library's channel is then unbounded.
const Roomy = 1 << 10

// A Program is some Rounds over the same channels and locks.
type Program struct {
	Capacities [Chans]int
	Rounds     []Round
}

// A Round starts a G for each Script. It lasts until every G has ended or is blocked.
// Those that are blocked stay, for later Rounds to wake.
type Round []Script

// A Script is what one G does.
type Script []Op

// A Kind is a kind of operation.
type Kind string

// The Kinds. Any G may Unlock or RUnlock, but skips that if the lock is not so held.
const (
	Plain         Kind = "plain"          // a send or a receive
	Try           Kind = "try"            // the same, or else nothing
	Select        Kind = "select"         // any number of sends and receives
	SelectDefault Kind = "select-default" // the same, or else nothing
	Close         Kind = "close"
	Len           Kind = "len"
	Lock          Kind = "lock"
	TryLock       Kind = "trylock"
	Unlock        Kind = "unlock"
	RLock         Kind = "rlock"
	TryRLock      Kind = "tryrlock"
	RUnlock       Kind = "runlock"
)

// Communicates reports whether an Op of kind k has Cases.
func (k Kind) Communicates() bool {
	return k == Plain || k == Try || k == Select || k == SelectDefault
}

// Locks reports whether an Op of kind k is on a lock.
func (k Kind) Locks() bool { return !k.Communicates() && k != Close && k != Len }

// MayWait reports whether an Op of kind k can block.
func (k Kind) MayWait() bool { return k == Plain || k == Select || k == Lock || k == RLock }

// An Op is an operation on Cases, or else on the channel or lock with the index On.
type Op struct {
	Kind  Kind
	On    int    `json:",omitempty"`
	Cases []Case `json:",omitempty"`
}

// A Case sends the value Send on a channel or, if that is zero, receives. No two Cases of a
// Program send the same value.
type Case struct {
	Chan int
	Send int `json:",omitempty"`
}

func (o Op) String() string {
	if o.Kind.Communicates() {
		return fmt.Sprint(o.Kind, o.Cases)
	}
	if o.Kind.Locks() {
		return fmt.Sprintf("%s(%s)", o.Kind, [Locks]string{"mutex", "rwmutex"}[o.On])
	}
	return fmt.Sprintf("%s(%s)", o.Kind, chanName(o.On))
}

func (c Case) String() string {
	if c.Send == 0 {
		return "<-" + chanName(c.Chan)
	}
	return fmt.Sprintf("%s<-%d", chanName(c.Chan), c.Send)
}

func chanName(index int) string {
	if index == Nil {
		return "nil"
	}
	return fmt.Sprint("c", index)
}

// GoString is how rapid shows p.
func (p Program) GoString() string {
	var text strings.Builder
	fmt.Fprintln(&text, "capacities", p.Capacities)
	for i, round := range p.Rounds {
		for _, script := range round {
			fmt.Fprintln(&text, "round", i, script)
		}
	}
	return text.String()
}
