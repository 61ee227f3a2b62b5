//go:build batonruntime

package hooks

import (
	"unsafe"

	"github.com/baton/baton/internal/core/poll"
	"github.com/baton/baton/internal/core/sema"
)

// The hooks cast between the runtime's types and the core's. This does not compile
// unless every index is zero.
func _() {
	var zero [1]struct{}

	_ = zero[unsafe.Offsetof(hchan{}.qcount)]

	_ = zero[unsafe.Sizeof(scase{})-unsafe.Sizeof(selectCase{})]
	_ = zero[unsafe.Offsetof(scase{}.c)-unsafe.Offsetof(selectCase{}.Port)]
	_ = zero[unsafe.Offsetof(scase{}.elem)-unsafe.Offsetof(selectCase{}.Value)]

	_ = zero[unsafe.Offsetof(notifyList{}.wait)]
	_ = zero[unsafe.Offsetof(notifyList{}.notify)+4-unsafe.Sizeof(sema.Cond{})]

	_ = zero[unsafe.Offsetof(timeTimer{}.c)-unsafe.Offsetof(userTimer{}.c)]
	_ = zero[unsafe.Offsetof(timeTimer{}.init)-unsafe.Offsetof(userTimer{}.init)]
	_ = zero[unsafe.Offsetof(userTimer{}.ours)/unsafe.Offsetof(timeTimer{}.timer)]

	_ = zero[poll.OK-pollNoError]
	_ = zero[poll.Closing-pollErrClosing]
	_ = zero[poll.Expired-pollErrTimeout]
	_ = zero[poll.NotPollable-pollErrNotPollable]
}
