//go:build batonruntime

package hooks

import (
	"internal/abi"
	"unsafe"

	"github.com/baton/baton/internal/core/channel"
)

// The compiler's cases are used in place.
type selectCase = channel.Case[struct{}]

// ServesSelect reports whether baton serves a select with these n cases. The
// runtime's own selects name only its own channels.
func ServesSelect(first *scase, n int) bool {
	for _, k := range unsafe.Slice(first, n) {
		if k.c != nil {
			return Serves(k.c)
		}
	}
	return Booted()
}

// Select serves a select whose first cases send, and whose others receive. Under
// the race detector, pcs gives their positions.
func Select(first *scase, pcs *uintptr, sends, recvs int, block bool) (index int, received bool) {
	cases := (*[1 << 16]selectCase)(unsafe.Pointer(first))[:sends+recvs]
	plain := blockprofilerate == 0 && getg().bubble == nil
	for i := range cases {
		ch := cases[i].Port.Chan()
		if ch == nil {
			continue
		}
		if i < sends {
			cases[i].Port = ch.SendPort()
			if raceenabled && pcs != nil {
				racereadpc(raceAddress(ch), unsafe.Slice(pcs, sends)[i], abi.FuncPCABIInternal(chansend))
			}
		}
		if special(ch) {
			plain = false
			checkBubble(ch, "select on synctest channel from outside bubble")
			pollClock(ch)
		}
	}
	var r channel.Result
	if block && plain {
		index, r = channel.Wait(cases, nil, 0)
	} else if index, r = channel.Poll(cases, 0); index == channel.None && block {
		index, r = awaitSpecial(cases)
	}
	if msanenabled && index >= sends && cases[index].Value != nil {
		msanwrite(cases[index].Value, cases[index].Port.Chan().Elem().Size_)
	}
	return index, index >= sends && r == channel.Done
}

func awaitSpecial(cases []selectCase) (index int, r channel.Result) {
	durable := getg().bubble != nil
	for i := range cases {
		if ch := cases[i].Port.Chan(); ch != nil {
			durable = durable && ch.Note.Bubble != nil
			watchClock(ch)
		}
	}
	start := beginWait(durable)
	defer endSpecial(cases) // a close makes a case that sends panic
	index, r = channel.Wait(cases, nil, 0)
	if cycles := endWait(start); cycles > 0 {
		blockevent(cycles, 3)
	}
	return index, r
}

func endSpecial(cases []selectCase) {
	endWait(0)
	for i := range cases {
		if ch := cases[i].Port.Chan(); ch != nil {
			unwatchClock(ch)
		}
	}
}
