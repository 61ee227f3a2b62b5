package channel

import (
	"unsafe"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/core/recorder"
	"github.com/baton/baton/internal/core/sched"
)

// record is called with c locked, once an operation has left it as it will stay. partner
// may be nil.
//
//go:norace
func (c *Chan) record(kind event.Kind, way uint8, partner *sched.G) {
	if recorder.On() {
		c.emit(kind, way, partner)
	}
}

//go:norace
func (c *Chan) emit(kind event.Kind, way uint8, partner *sched.G) {
	sched.Current().Record(&event.Event{
		Kind: kind, Detail: way, Other: partner.Number(), Object: recorder.ObjectAt(uintptr(unsafe.Pointer(c))),
		A: uint32(c.count), B: uint32(c.head), C: uint32(min(c.cap, 1<<32-1)),
	})
}

func (p Port) kind() event.Kind {
	if p.Sends() {
		return event.Sent
	}
	return event.Received
}
