//go:build batonruntime

package hooks

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// Go serves a go statement at pc.
func Go(fn *funcval, pc uintptr) {
	if gp := getg(); host.Peculiar(gp) || gp == gp.m.g0 {
		goEagerly(fn, gp, pc, sched.Current().Class())
	} else {
		spawn(fn, pc, nil)
	}
}

func spawn(fn *funcval, pc uintptr, group unsafe.Pointer) {
	gp, self := getg(), sched.Current()
	if t := scheduler.BeginSpawn(self); t != nil {
		if t.Init(fn, gp, pc, group); !self.Running() { // a timer's function
			t.Parent = 0
		}
		self.EndSpawn()
		return
	}
	var t host.Task
	host.Pin() // which also keeps Spawn from yielding
	t.Init(fn, gp, pc, group)
	scheduler.Spawn(self, t)
	host.Unpin()
}

// goEagerly has the host make the goroutine, stack and all.
func goEagerly(fn *funcval, parent *g, pc uintptr, class *sched.Class) {
	var gp *g
	systemstack(func() { gp = newproc1(fn, parent, pc, true, host.WaitsForP) })
	child := scheduler.NewG(class)
	host.Bind(child.Context(), gp)
	child.Start()
}

// Exit is called by each goroutine as it ends. It returns if the host is to
// dispose of the goroutine.
func Exit() {
	gp, self := getg(), sched.Current()
	switch reusable := host.EndTask(gp); {
	case !self.Scheduled():
	case reusable:
		self.Finish()
	default:
		self.Exit()
	}
	host.Forget(gp)
}

// Yield serves runtime.Gosched, and reports whether it has. The runtime calls that
// too, to let the collector work.
//
//go:yeswritebarrierrec
func Yield() bool {
	self := sched.Current()
	if !self.Running() {
		return false
	}
	if host.HasWork() {
		host.Breathe()
	}
	self.Yield()
	return true
}

// SwitchCoroutine is called as gp gives its thread to the other side of an
// iter.Pull. The G goes along, with its P.
func SwitchCoroutine(gp *g) {
	if next := gp.coroarg.gp.ptr(); next != nil {
		host.Transfer(gp, next)
	}
}
