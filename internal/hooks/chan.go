//go:build batonruntime

package hooks

import (
	"internal/abi"
	"unsafe"

	"github.com/baton/baton/internal/core/channel"
	"github.com/baton/baton/internal/core/host"
)

// Compiled code passes channels around as *hchan, and never looks inside. The few
// that the runtime makes for itself really are hchans, and begin with a count of
// at most two. Baton's begin with a pointer. Where baton cannot boot, all are hchans.
const largestCount = 255

func isOurs(c *hchan) bool { return canBoot && c.qcount > largestCount }

func chanOf(c *hchan) *channel.Chan { return (*channel.Chan)(unsafe.Pointer(c)) }

// Serves reports whether baton serves the operations on c, which may be nil.
func Serves(c *hchan) bool {
	if c == nil {
		return Booted()
	}
	return isOurs(c)
}

// Plain returns c if it is baton's and the core alone can serve it, or else nil.
func Plain(c *hchan) *channel.Chan {
	if ch := chanOf(c); !raceenabled && !host.Deterministic && c != nil && isOurs(c) && !special(ch) && blockprofilerate == 0 {
		return ch
	}
	return nil
}

func special(ch *channel.Chan) bool { return ch.Note.Clock != nil || ch.Note.Bubble != nil }

// MakeChan serves make(chan). It returns nil if the runtime is to refuse the size.
func MakeChan(elem *_type, size int) *hchan {
	if size < 0 || elem.Size_ > 0 && uintptr(size) > (maxAlloc-hchanSize)/elem.Size_ {
		return nil
	}
	ch := new(channel.Chan)
	ch.Init(elem, size)
	ch.Note.Bubble = getg().bubble
	return (*hchan)(unsafe.Pointer(ch))
}

// Received turns r into the results of a receive.
func Received(r channel.Result) (selected, received bool) {
	return r != channel.WouldBlock, r == channel.Done
}

// raceAddress is read by each send and written by close, so that the detector
// reports a race between the two.
func raceAddress(ch *channel.Chan) unsafe.Pointer { return unsafe.Pointer(&ch.Note) }

func checkBubble(ch *channel.Chan, complaint string) {
	if b := ch.Note.Bubble; b != nil && b != getg().bubble {
		fatal(complaint)
	}
}

// Send serves any send, made at pc.
func Send(c *hchan, src unsafe.Pointer, block bool, pc uintptr) bool {
	ch := chanOf(c)
	if ch == nil {
		return ch.Send(src, block) == channel.Done
	}
	if raceenabled {
		racereadpc(raceAddress(ch), pc, abi.FuncPCABIInternal(chansend))
	}
	checkBubble(ch, "send on synctest channel from outside bubble")
	r := ch.Send(src, false)
	if r == channel.WouldBlock && block {
		start := beginWait(ch.Note.Bubble != nil)
		defer endWait(0) // a close makes Send panic
		r = ch.Send(src, true)
		if cycles := endWait(start); cycles > 0 {
			blockevent(cycles, 3)
		}
	}
	return r == channel.Done
}

// Recv serves any receive.
func Recv(c *hchan, dst unsafe.Pointer, block bool) (selected, received bool) {
	ch := chanOf(c)
	if ch == nil {
		return Received(ch.Recv(dst, block))
	}
	checkBubble(ch, "receive on synctest channel from outside bubble")
	pollClock(ch)
	r := ch.Recv(dst, false)
	if r == channel.WouldBlock && block {
		start := beginWait(ch.Note.Bubble != nil)
		watchClock(ch)
		r = ch.Recv(dst, true)
		unwatchClock(ch)
		if cycles := endWait(start); cycles > 0 {
			blockevent(cycles, 3)
		}
	}
	return Received(r)
}

// Close serves a close, made at pc, of a channel that is not nil.
func Close(c *hchan, pc uintptr) {
	ch := chanOf(c)
	checkBubble(ch, "close of synctest channel from outside bubble")
	if raceenabled {
		racewritepc(raceAddress(ch), pc, abi.FuncPCABIInternal(closechan))
	}
	if ch.Close() == channel.Closed {
		panic(plainError("close of closed channel"))
	}
}

// Len serves len(c). A timer's channel passes for unbuffered.
func Len(c *hchan) int {
	if ch := chanOf(c); ch != nil && ch.Note.Clock == nil {
		return ch.Len()
	}
	return 0
}

// Cap serves cap(c).
func Cap(c *hchan) int {
	if ch := chanOf(c); ch != nil && ch.Note.Clock == nil {
		return ch.Cap()
	}
	return 0
}

// beginWait returns the time for the block profile, or zero if that is off.
func beginWait(durable bool) (start int64) {
	if getg().baton.Durable = durable; blockprofilerate > 0 {
		return cputicks()
	}
	return 0
}

// endWait returns how long the wait was, or zero. The hook itself must then call
// blockevent, which can skip only so many frames.
func endWait(start int64) (cycles int64) {
	if getg().baton.Durable = false; start == 0 {
		return 0
	}
	return max(cputicks()-start, 1)
}
