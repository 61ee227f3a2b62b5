//go:build batonruntime

package hooks

import (
	"internal/runtime/sys"
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// These serve sync.WaitGroup.Go, and spare it two costs. A Task holds the group, so
// no closure is allocated. And a member that ends leaves its Done to one that has
// yet to start, as the counter cannot reach zero before that one ends: so the counter's
// cache line stays with whoever is adding to it.

// BatonServesGroup reports whether the caller may use BatonGroupGo.
func BatonServesGroup() bool { return sched.Current().Running() && !host.Peculiar(getg()) }

// BatonGroupGo starts a member of group, which runs start. That is always the same function.
//
//go:noinline
func BatonGroupGo(group unsafe.Pointer, f, start func()) {
	if first := &host.GroupStart; first.Fn == nil { // spawn's lock orders this plain load before any use of PC
		host.Escape(start)
		first.PC = sys.GetCallerPC()
		atomicstorep(unsafe.Pointer(&first.Fn), *(*unsafe.Pointer)(unsafe.Pointer(&start)))
	}
	host.Escape(f)
	spawn(*(**funcval)(unsafe.Pointer(&f)), 1, group)
}

// BatonGroupBegin tells a member its group, its function, and for how many it is to call Done.
func BatonGroupBegin() (group unsafe.Pointer, f func(), members int) {
	t := &host.Current().Task
	group, f, members = t.Group, *(*func())(unsafe.Pointer(&t.Fn)), int(t.PC)
	t.Group, t.Fn = nil, nil
	return group, f, members
}

// BatonGroupPass reports whether it has left the caller's calls of Done to another member.
func BatonGroupPass(group unsafe.Pointer, members int) (passed bool) {
	self := sched.Current()
	if t := self.LockNewestTask(); t != nil {
		if passed = t.Group == group; passed {
			t.PC += uintptr(members)
		}
		self.UnlockTask()
	}
	return passed
}
