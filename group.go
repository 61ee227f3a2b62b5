package baton

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Group runs Gs for parts of one task, and keeps the first error. It has the methods and
// the meaning of golang.org/x/sync/errgroup's. The zero Group has no limit and no context.
type Group struct {
	members WaitGroup
	_       [56]byte // keeps the counter's cache line apart from what members read
	slots   *Chan[struct{}]
	cancel  context.CancelCauseFunc
	failed  Once
	err     error
}

// WithContext returns a Group, and a context that ends when one of its functions first
// fails, or when Wait returns.
func WithContext(ctx context.Context) (*Group, context.Context) {
	ctx, cancel := context.WithCancelCause(ctx)
	return &Group{cancel: cancel}, ctx
}

// Go runs f as a new G, after waiting until the limit allows one.
func (g *Group) Go(f func() error) {
	if f == nil {
		panic("baton: Group.Go of a nil function")
	}
	if g.slots != nil {
		g.slots.Send(struct{}{})
	}
	g.start(f)
}

// TryGo is Go if that would not wait. It reports whether it has started f.
func (g *Group) TryGo(f func() error) bool {
	if f == nil {
		panic("baton: Group.TryGo of a nil function")
	}
	if g.slots != nil && !g.slots.TrySend(struct{}{}) {
		return false
	}
	g.start(f)
	return true
}

// start passes f as a func(), which call casts back, to spare a closure.
func (g *Group) start(f func() error) {
	g.members.Add(1)
	start((*errorJob)(g), *(*func())(unsafe.Pointer(&f)))
}

func (g *Group) call(f func()) {
	if g.slots != nil {
		defer g.slots.TryRecv() // which finds none if the limit is younger than f
	}
	if err := (*(*func() error)(unsafe.Pointer(&f)))(); err != nil {
		g.failed.Do(func() {
			if g.err = err; g.cancel != nil {
				g.cancel(err)
			}
		})
	}
}

// SetLimit lets at most n of g's functions run at once: any number if n is negative. It
// must not be called while any are running, and panics if they are under a limit.
func (g *Group) SetLimit(n int) {
	if active := g.slots.Len(); n >= 0 && active > 0 {
		panic(fmt.Sprintf("baton: SetLimit while %d of the Group's functions are running", active))
	}
	if g.slots = nil; n >= 0 {
		g.slots = NewChan[struct{}](n)
	}
}

// Wait waits for all of g's functions, and returns the first error.
func (g *Group) Wait() error {
	if g.members.Wait(); g.cancel != nil {
		g.cancel(g.err)
	}
	return g.err
}

type errorJob Group

// Run implements host.Job.
func (j *errorJob) Run(f func()) { runMembers(j, &j.members, f, (*Group)(j)) }

// Launch runs f as a plain goroutine, for host.Launch.
func (j *errorJob) Launch(f func()) {
	go func() {
		defer (*groupJob)(&j.members).leave()
		(*Group)(j).call(f)
	}()
}

type groupJob WaitGroup

// Run implements host.Job.
func (j *groupJob) Run(f func()) { runMembers(j, (*WaitGroup)(j), f, nil) }

// Launch runs f as a plain goroutine, for host.Launch.
func (j *groupJob) Launch(f func()) {
	go func() {
		defer j.leave()
		f()
	}()
}

func (j *groupJob) leave() {
	keepPanicking(recover())
	(*WaitGroup)(j).Done()
}

// runMembers runs f for job, by way of group unless that is nil. It also runs job's
// functions that are next in turn, and then counts them all as done: the counter could not
// have reached zero meanwhile, and each change moves its cache line away from whoever is
// adding to it.
func runMembers(job host.Job, counter *WaitGroup, f func(), group *Group) {
	begun := 0
	defer func() {
		if f != nil {
			keepPanicking(recover())
		}
		counter.Add(-begun)
	}()
	for self := sched.Current(); f != nil; f = self.Continue(job) {
		if begun++; group != nil {
			group.call(f)
		} else {
			f()
		}
	}
}
