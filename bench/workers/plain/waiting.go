package main

import (
	"runtime"
	"sync"
	"time"

	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

func yield(t *trial.T) uint64 {
	return team(t.Tasks, func(id int) (yields uint64) {
		for i := id; i < t.N; i += t.Tasks {
			runtime.Gosched()
			yields++
		}
		return yields
	})
}

func sleepers(t *trial.T) uint64 {
	return team(t.N, func(id int) uint64 {
		start := time.Now()
		time.Sleep(work.Nap(id))
		if time.Since(start) < work.Nap(id) {
			panic("a sleeper woke early")
		}
		return uint64(id)
	})
}

func mutex(t *trial.T) uint64 {
	var mu sync.Mutex
	var sum uint64
	team(t.Tasks, func(id int) (x uint64) {
		for i := id; i < t.N; i += t.Tasks {
			x = work.Burn(x, t.Steps)
			mu.Lock()
			sum += uint64(i)
			mu.Unlock()
		}
		return x
	})
	return sum
}

func fileRead(t *trial.T) uint64 {
	file := work.NewFile()
	defer file.Close()
	t.Start()
	defer t.Stop()
	return team(t.Tasks, func(id int) (right uint64) {
		page := new(work.Page)
		for i := id; i < t.N; i += t.Tasks {
			if file.Read(i, page) {
				right++
			}
		}
		return right
	})
}

// blockedAt opens the gate only when every task has reached it.
func blockedAt(newGate func(tasks int) work.Gate) trial.Func {
	return func(t *trial.T) uint64 {
		gate := newGate(t.N)
		t.Start()
		var arrived sync.WaitGroup
		arrived.Add(t.N)
		go func() {
			arrived.Wait()
			gate.Open()
		}()
		return team(t.N, func(id int) uint64 {
			arrived.Done()
			gate.Wait(id)
			return 1
		})
	}
}
