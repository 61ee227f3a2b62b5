package sched

import (
	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/timer"
)

// A freeStack holds seated carriers: dead Gs, with their stacks. The one that
// died last, whose stack is in the cache, is used first.
type freeStack struct {
	top *G
	n   int
}

func (f *freeStack) push(g *G) {
	g.forward, f.top = f.top, g
	f.n++
}

func (f *freeStack) pop() *G {
	g := f.top
	if g != nil {
		f.top, g.forward = g.forward, nil
		f.n--
	}
	return g
}

func (f *freeStack) moveTo(dst *freeStack, n int) {
	for range min(n, f.n) {
		dst.push(f.pop())
	}
}

// dismiss empties f, and has each carrier exit once resume has resumed it.
func (f *freeStack) dismiss(resume func(*host.Context)) {
	for g := f.pop(); g != nil; g = f.pop() {
		g.status = dismissed
		resume(&g.ctx)
	}
}

// The freeList takes the overflow of the Ps' freeStacks. Carriers that stay in
// it for a whole trimPeriod are dismissed, so that memory returns after a burst.
type freeList struct {
	_        host.Pad
	lock     host.Lock
	stack    freeStack
	unused   int  // the least that stack has held in this period
	trimming bool // trimmer is set, or has fired and trimDue is not yet seen
	trimDue  host.Word
	trimmer  timer.Timer
}

const (
	mostMade   = freePerP
	freePerP   = 64
	trimPeriod = 100 * host.Millisecond
	trimBatch  = 24 // the host runs only so many of its goroutines in one Breathe
)

// getFree returns a free carrier for the locked P, or nil.
func (p *P) getFree() *G {
	if f := &p.s.free; p.free.n == 0 && f.stack.n > 0 {
		f.lock.Lock()
		f.stack.moveTo(&p.free, freePerP/2)
		f.unused = min(f.unused, f.stack.n)
		f.lock.Unlock()
	}
	return p.free.pop()
}

// makeCarriers stocks the locked P. That can grow the caller's stack, so a P that has
// needed many makes several at once.
func (p *P) makeCarriers() {
	for range min(1+p.made/freePerP, mostMade) {
		g := &G{s: p.s}
		host.Seat(&g.ctx, &p.s.program)
		p.free.push(g)
		p.made++
	}
}

// putFree keeps the carrier g for later, and unlocks p.
func (p *P) putFree(g *G) {
	f, startTrimming := &p.s.free, false
	if p.free.n == freePerP {
		f.lock.Lock()
		p.free.moveTo(&f.stack, freePerP/2)
		startTrimming, f.trimming = !f.trimming, true
		f.lock.Unlock()
	}
	p.free.push(g)
	p.lock.Unlock()
	if startTrimming && !host.Deterministic { // where every timer is the program's
		f.trimmer.Set(&p.Timers, host.After(trimPeriod), 0)
	}
}

// A trimmer is the Action of freeList.trimmer.
type trimmer Scheduler

// Fire leaves the work to the chores, which hold no Timer's lock.
func (t *trimmer) Fire(int64) { t.free.trimDue.Store(1) }

// Retract has nothing to undo.
func (*trimmer) Retract() bool { return false }

// trim dismisses a batch of the carriers that were not needed in the last
// period. After the last batch it starts the next period.
func (f *freeList) trim(p *P) {
	if f.trimDue.Load() == 0 || f.trimDue.Swap(0) == 0 {
		return
	}
	var batch freeStack
	f.lock.Lock()
	f.stack.moveTo(&batch, min(f.unused, trimBatch))
	f.unused -= batch.n
	var wait int64 = trimPeriod
	if f.unused > 0 {
		wait = 20 * host.Microsecond
	} else {
		f.unused = f.stack.n
	}
	f.trimming = f.stack.n > 0
	again := f.trimming
	f.lock.Unlock()
	batch.dismiss(host.Dismiss)
	host.Breathe()
	if again {
		f.trimmer.Set(&p.Timers, host.After(wait), 0)
	}
}
