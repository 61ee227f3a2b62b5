package baton

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"runtime/pprof"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/sched"
)

// A Config sets up a [Runtime].
type Config struct {
	// Procs is how many of its Gs run at once: GOMAXPROCS if zero. A G that blocks or
	// computes for long outside baton does not count.
	Procs int
}

// MaxProcs is the largest Config.Procs.
const MaxProcs = 1 << 12

// A Runtime is a scheduler apart from the process's own, which can be shut down. Gs that its
// Gs start through this package, but for [Class.Go], are its Gs too. Channels and locks work
// across Runtimes.
//
// Where each G is an ordinary goroutine (see the package's documentation), Procs has no
// effect, and a G that changes its profiler labels starts Gs outside the Runtime.
type Runtime struct {
	s *sched.Scheduler // nil where Gs are plain goroutines
	// Its Gs carry these profiler labels, by which those that are plain goroutines find it.
	labels unsafe.Pointer

	state    atomic.Int64 // twice the number of its Gs, plus closed
	accepted atomic.Uint64
	stopped  chan struct{}
}

const closed = 1

// ErrShutdown is returned by [Runtime.Go] once Shutdown has been called.
var ErrShutdown = errors.New("baton: the Runtime has been shut down")

// runtimes holds the Runtimes that have not stopped, by their labels. It is copied on write.
var runtimes struct {
	mu      sync.Mutex
	byLabel atomic.Pointer[map[unsafe.Pointer]*Runtime]
}

func setRuntime(labels unsafe.Pointer, rt *Runtime) {
	runtimes.mu.Lock()
	defer runtimes.mu.Unlock()
	all := map[unsafe.Pointer]*Runtime{}
	if old := runtimes.byLabel.Load(); old != nil {
		all = maps.Clone(*old)
	}
	if all[labels] = rt; rt == nil {
		delete(all, labels)
	}
	runtimes.byLabel.Store(&all)
}

// runtimeOf returns the Runtime of the caller, whose G is self, or nil.
func runtimeOf(self *sched.G) *Runtime {
	if self.Scheduled() {
		return (*Runtime)(self.Scheduler().Owner)
	}
	if all := runtimes.byLabel.Load(); all != nil {
		return (*all)[host.Labels()]
	}
	return nil
}

// New returns a Runtime. It has no goroutines until it is given work, and keeps some until
// [Runtime.Shutdown].
func New(config Config) *Runtime {
	if config.Procs < 0 || config.Procs > MaxProcs {
		panic(fmt.Sprintf("baton: Config.Procs is %d; it must be from 0 to %d", config.Procs, MaxProcs))
	}
	rt := &Runtime{stopped: make(chan struct{})}
	if !host.InBubble() && host.Calibrate() {
		rt.s = sched.New(cmp.Or(config.Procs, runtime.GOMAXPROCS(0)))
		rt.s.Owner = unsafe.Pointer(rt)
	}
	own := host.Labels()
	pprof.SetGoroutineLabels(pprof.WithLabels(context.Background(), pprof.Labels("baton.Runtime", fmt.Sprintf("%p", rt))))
	rt.labels = host.Labels()
	host.SetLabels(own)
	setRuntime(rt.labels, rt)
	return rt
}

// Go runs f as a new G of rt, unless Shutdown has been called. A panic that f does not
// recover ends the program.
func (rt *Runtime) Go(f func()) error {
	if f == nil {
		panic("baton: Runtime.Go of a nil function")
	}
	if !rt.admit(func(state int64) bool { return state&closed == 0 }) {
		return ErrShutdown
	}
	own := host.Labels()
	host.SetLabels(rt.labels)
	rt.startCounted(sched.Current(), f)
	host.SetLabels(own)
	return nil
}

// admit counts one more G, if the state allows.
func (rt *Runtime) admit(allows func(state int64) bool) bool {
	for state := rt.state.Load(); allows(state); state = rt.state.Load() {
		if rt.state.CompareAndSwap(state, state+2) {
			rt.accepted.Add(1)
			return true
		}
	}
	return false
}

// start is for the child of one of rt's Gs, which may come during a Shutdown. A goroutine
// that has only inherited the labels may come even after it.
func (rt *Runtime) start(self *sched.G, job host.Job, f func()) {
	if rt.admit(func(state int64) bool { return state != closed }) {
		rt.startCounted(self, func() { job.Run(f) })
	} else {
		startOn(scheduler(), nil, job, f)
	}
}

func (rt *Runtime) startCounted(self *sched.G, f func()) {
	s := rt.s
	if host.InBubble() {
		s = nil
	}
	startOn(s, self, (*runtimeJob)(rt), f)
}

type runtimeJob Runtime

// Run implements host.Job.
func (j *runtimeJob) Run(f func()) {
	defer func() {
		keepPanicking(recover())
		if j.state.Add(-2) == closed {
			go (*Runtime)(j).stop()
		}
	}()
	f()
}

func (rt *Runtime) stop() {
	if setRuntime(rt.labels, nil); rt.s != nil {
		rt.s.Stop()
	}
	close(rt.stopped)
}

// Shutdown makes Go refuse, waits for all of rt's Gs, and then ends rt's goroutines. If ctx
// ends first, it returns ctx's error, and the rest happens in the background. It may be
// called more than once, but one of rt's own Gs would wait for itself.
func (rt *Runtime) Shutdown(ctx context.Context) (err error) {
	if rt.state.Or(closed) == 0 {
		go rt.stop()
	}
	if self := sched.Current(); self.Scheduled() && runtimeOf(self) == rt {
		return errors.New("baton: Shutdown by one of the Runtime's own Gs cannot wait for it")
	}
	Block(func() {
		select {
		case <-rt.stopped:
		case <-ctx.Done():
			if closing(rt.stopped).Err() == nil {
				err = ctx.Err()
			}
		}
	})
	return err
}

// RuntimeStats says what a Runtime has done.
type RuntimeStats struct {
	Accepted uint64 // Gs, with those that they started
	Live     uint64 // of those, how many have not ended
	Stats           // zero where each G is an ordinary goroutine
}

// Stats returns the counts so far. While Gs run, they may be a little behind.
func (rt *Runtime) Stats() RuntimeStats {
	stats := RuntimeStats{Accepted: rt.accepted.Load(), Live: uint64(rt.state.Load() / 2)}
	if rt.s != nil {
		stats.Stats = rt.s.Stats()
	}
	return stats
}
