package corpus

import (
	"runtime"
	"sync/atomic"
	"testing"
)

func TestFailCheckThenActOnAtomics(t *testing.T) {
	var started, runs int32
	start := func() {
		if fixed && atomic.CompareAndSwapInt32(&started, 0, 1) || !fixed && atomic.LoadInt32(&started) == 0 {
			atomic.StoreInt32(&started, 1)
			atomic.AddInt32(&runs, 1)
		}
	}
	together(start, start)
	expect(t, runs, 1)
}

func TestFailABA(t *testing.T) {
	// A stack of the nodes 1, 2 and 3. The top holds a node, and above that a version.
	var top atomic.Uint32
	var below [4]atomic.Uint32
	top.Store(1)
	below[1].Store(2)
	below[2].Store(3)
	replace := func(old, node uint32) bool { return top.CompareAndSwap(old, old&^3+uint32(room(4))+node) }
	pop := func() uint32 {
		for {
			if old := top.Load(); replace(old, below[old%4].Load()) {
				return old % 4
			}
		}
	}
	push := func(node uint32) {
		for {
			old := top.Load()
			if below[node].Store(old % 4); replace(old, node) {
				return
			}
		}
	}
	var a, b uint32
	together(func() { a = pop() }, func() {
		first := pop()
		b = pop()
		push(first)
	})
	expect(t, 1<<a|1<<b|1<<pop(), 0b1110)
}

func TestFailWindowAfterAHundredSteps(t *testing.T) {
	var count atomic.Int32
	together(func() {
		for range 120 {
			count.Add(1 + int32(room(2)))
		}
	}, func() { expect(t, count.Load() == 101, false) })
}

func TestFailPublishedTooEarly(t *testing.T) {
	var ready atomic.Bool
	var config atomic.Pointer[string]
	together(func() {
		ready.Store(!fixed)
		config.Store(new(string))
		ready.Store(true)
	}, func() {
		for !ready.Load() {
		}
		expect(t, config.Load() != nil, true)
	})
}

func TestFailFreedTwice(t *testing.T) {
	var references, frees atomic.Int32
	references.Store(2)
	release := func() {
		left := references.Add(-1)
		if !fixed {
			left = references.Load()
		}
		if left == 0 {
			frees.Add(1)
		}
	}
	together(release, release)
	expect(t, frees.Load(), 1)
}

func TestFailCopyOnWrite(t *testing.T) {
	var text atomic.Value
	text.Store("")
	add := func() {
		for old := text.Load(); ; old = text.Load() {
			if !fixed {
				text.Store(old.(string) + "x")
			}
			if !fixed || text.CompareAndSwap(old, old.(string)+"x") {
				return
			}
		}
	}
	together(add, add)
	expect(t, text.Load().(string), "xx")
}

func TestLivelockBothWaitTheirTurn(*testing.T) {
	var wants [2]atomic.Bool
	enter := func(self int) {
		wants[self].Store(true)
		for wants[1-self].Load() {
			if fixed && self == 1 {
				wants[self].Store(false)
			}
			runtime.Gosched()
		}
		wants[self].Store(false)
	}
	together(func() { enter(0) }, func() { enter(1) })
}

func TestDeadlockSleeperMissesTheWork(*testing.T) {
	var work, asleep atomic.Bool
	wake := make(chan struct{}, 1)
	together(func() {
		if !work.Load() {
			if asleep.Store(true); !fixed || !work.Load() {
				<-wake
			}
		}
	}, func() {
		if work.Store(true); asleep.Load() {
			wake <- struct{}{}
		}
	})
}
