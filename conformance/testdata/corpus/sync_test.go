package corpus

import (
	"bytes"
	"sync"
	"testing"
)

func TestFailAddInsideTheGoroutine(t *testing.T) {
	var wg sync.WaitGroup
	var count guarded[int]
	add := wg.Add // which vet does not follow
	for range 3 {
		add(room(1))
		go func() {
			add(1 - room(1))
			defer wg.Done()
			count.update(func(n int) int { return n + 1 })
		}()
	}
	wg.Wait()
	expect(t, count.get(), 3)
}

func TestPanicLogAfterDone(t *testing.T) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		if fixed {
			defer wg.Done()
		} else {
			wg.Done()
		}
		t.Log("finished")
	}()
	wg.Wait()
}

func TestDeadlockNestedRLock(*testing.T) {
	var mu sync.RWMutex
	together(func() {
		mu.RLock()
		defer mu.RUnlock()
		if !fixed {
			mu.RLock()
			defer mu.RUnlock()
		}
	}, func() {
		mu.Lock()
		defer mu.Unlock()
	})
}

func holdBoth(first, second *sync.Mutex) func() {
	return func() {
		first.Lock()
		defer first.Unlock()
		second.Lock()
		defer second.Unlock()
	}
}

func TestDeadlockLockOrder(*testing.T) {
	var a, b sync.Mutex
	other := holdBoth(&b, &a)
	if fixed {
		other = holdBoth(&a, &b)
	}
	together(holdBoth(&a, &b), other)
}

func TestDeadlockPhilosophers(*testing.T) {
	var forks [4]sync.Mutex
	var diners []func()
	for i := range forks {
		left, right := i, (i+1)%len(forks)
		if fixed {
			left, right = min(left, right), max(left, right)
		}
		diners = append(diners, holdBoth(&forks[left], &forks[right]))
	}
	together(diners...)
}

func TestLeakPartialDeadlock(*testing.T) {
	var a, b sync.Mutex
	go holdBoth(&a, &b)()
	if !fixed {
		go holdBoth(&b, &a)()
	}
}

func TestDeadlockLostSignal(*testing.T) {
	cond, ready := sync.NewCond(new(sync.Mutex)), false
	go func() {
		cond.L.Lock()
		defer cond.L.Unlock()
		ready = true
		cond.Signal()
	}()
	cond.L.Lock()
	defer cond.L.Unlock()
	if !fixed || !ready {
		cond.Wait()
	}
}

func TestFailIfInsteadOfFor(t *testing.T) {
	cond, items := sync.NewCond(new(sync.Mutex)), 0
	consume := func() {
		cond.L.Lock()
		defer cond.L.Unlock()
		for items == 0 {
			if cond.Wait(); !fixed {
				break
			}
		}
		items--
		expect(t, items >= 0, true)
	}
	produce := func() {
		cond.L.Lock()
		defer cond.L.Unlock()
		items++
		cond.Broadcast()
	}
	together(consume, consume, produce, produce)
}

func TestDeadlockSignalInsteadOfBroadcast(*testing.T) {
	cond, open := sync.NewCond(new(sync.Mutex)), false
	await := func() {
		cond.L.Lock()
		defer cond.L.Unlock()
		for !open {
			cond.Wait()
		}
	}
	together(func() {
		cond.L.Lock()
		defer cond.L.Unlock()
		open = true
		if cond.Signal(); fixed {
			cond.Broadcast()
		}
	}, await, await)
}

func TestFailCheckThenWithdraw(t *testing.T) {
	balance := guarded[int]{v: 100}
	withdraw := func() {
		if balance.get() >= 70 {
			balance.update(func(n int) int {
				if fixed && n < 70 {
					return n
				}
				return n - 70
			})
		}
	}
	together(withdraw, withdraw)
	expect(t, balance.get(), 30)
}

func TestDeadlockEarlyReturnKeepsTheLock(*testing.T) {
	var mu sync.Mutex
	closed := false
	together(func() {
		mu.Lock()
		if closed && !fixed {
			return
		}
		mu.Unlock()
	}, func() {
		mu.Lock()
		defer mu.Unlock()
		closed = true
	})
	holdBoth(&mu, new(sync.Mutex))()
}

func TestDeadlockWaitUnderALock(*testing.T) {
	var state guarded[int]
	var wg sync.WaitGroup
	wg.Go(func() { state.set(1) })
	if fixed {
		wg.Wait()
	}
	state.update(func(n int) int { wg.Wait(); return n })
}

func TestDeadlockOnceAndALock(*testing.T) {
	var once sync.Once
	var state guarded[int]
	setUp := func() { once.Do(func() { state.set(1) }) }
	together(setUp, func() {
		if fixed {
			setUp()
		}
		state.update(func(n int) int { once.Do(func() {}); return n })
	})
}

func TestFailMapLoadThenStore(t *testing.T) {
	var owners sync.Map
	var winners guarded[int]
	claim := func() {
		_, taken := owners.Load("key")
		if fixed {
			_, taken = owners.LoadOrStore("key", 1)
		}
		if !taken {
			owners.Store("key", 1)
			winners.update(func(n int) int { return n + 1 })
		}
	}
	together(claim, claim)
	expect(t, winners.get(), 1)
}

func TestFailUseAfterPut(t *testing.T) {
	pool := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	var out guarded[string]
	render := func(word string) {
		b := pool.Get().(*bytes.Buffer)
		b.Reset()
		b.WriteString(word)
		if fixed {
			defer pool.Put(b)
		} else {
			pool.Put(b)
		}
		out.update(func(string) string { expect(t, b.String(), word); return word })
	}
	together(func() { render("a") }, func() { render("b") })
}

func TestFailTornPair(t *testing.T) {
	var both sync.Mutex
	from, to := guarded[int]{v: 10}, guarded[int]{}
	whole := func(f func()) func() {
		return func() {
			if fixed {
				both.Lock()
				defer both.Unlock()
			}
			f()
		}
	}
	together(whole(func() { from.set(0); to.set(10) }), whole(func() { expect(t, from.get()+to.get(), 10) }))
}

// The cache is the process's, so only a first run can go wrong.
var cache, loads guarded[int]

func TestFailColdCache(t *testing.T) {
	load := func(n int) int {
		if n == 0 || !fixed {
			loads.update(func(n int) int { return n + 1 })
		}
		return 1
	}
	lookUp := func() {
		if cache.get() == 0 {
			cache.update(load)
		}
	}
	together(lookUp, lookUp)
	expect(t, loads.get(), 1)
}

var registered bool

func TestFailThoughItCannotRunTwice(t *testing.T) {
	if registered {
		panic("registered twice")
	}
	registered = true
	TestFailCheckThenWithdraw(t)
}
