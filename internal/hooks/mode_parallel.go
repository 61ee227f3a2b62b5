//go:build batonruntime && !batonsearch

package hooks

import (
	"unsafe"

	"github.com/baton/baton/internal/core/sched"
)

func newScheduler() *sched.Scheduler { return sched.New(int(gomaxprocs)) }

func beginMode() {}

// BatonMade is told of each new channel of the library, which only a search needs.
func BatonMade(unsafe.Pointer) {}
