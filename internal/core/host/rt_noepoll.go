//go:build batonruntime && !(linux && !android && (amd64 || arm64))

package host

// HasEpoll is false: Gs wait in the host's poller, and hand their Ps off.
const HasEpoll = false

// These let package poll compile. Nothing calls them.
type (
	// Epoll stands for the poller that this system lacks.
	Epoll struct{}
	// Event stands for its events.
	Event struct{}
)

//revive:disable:exported

func (*Event) Tag() uint64                 { return 0 }
func (*Event) Readable() bool              { return false }
func (*Event) Writable() bool              { return false }
func (*Event) Failed() bool                { return false }
func (*Epoll) Open()                       { throw("baton: no poller on this system") }
func (*Epoll) Owns(uintptr) bool           { return false }
func (*Epoll) Add(_, _ uint64) uintptr     { return 0 }
func (*Epoll) Remove(uint64)               {}
func (*Epoll) Interrupt()                  {}
func (*Epoll) Wait([]Event, int64) []Event { return nil }
