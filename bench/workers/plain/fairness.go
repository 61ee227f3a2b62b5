package main

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

// settle is long enough for a P with nothing to do to stop spinning.
const settle = time.Millisecond

func twoStages(t *trial.T) uint64 {
	c := make(chan uint64)
	go func() {
		for i := range uint64(t.N) {
			c <- work.Burn(i, t.Steps)
		}
		close(c)
	}()
	var sum uint64
	for v := range c {
		sum += work.Burn(v, t.Steps)
	}
	t.RecordSpeedup(2 * t.N * t.Steps)
	return sum
}

func readyWait(t *trial.T) uint64 {
	wake, waited := make(chan time.Time), make(chan time.Duration)
	go func() {
		for woken := range wake {
			waited <- time.Since(woken)
		}
	}()
	for range t.N {
		time.Sleep(settle)
		wake <- time.Now()
		work.Occupy(t.Steps)
		t.Delays = append(t.Delays, <-waited)
	}
	close(wake)
	return uint64(len(t.Delays))
}

func spawnWait(t *trial.T) uint64 {
	waited := make(chan time.Duration)
	for range t.N {
		time.Sleep(settle)
		spawned := time.Now()
		go func() { waited <- time.Since(spawned) }()
		work.Occupy(t.Steps)
		t.Delays = append(t.Delays, <-waited)
	}
	return uint64(len(t.Delays))
}

func besideLoops(t *trial.T) uint64 {
	var stop atomic.Bool
	var finished atomic.Uint64
	var arrived, done sync.WaitGroup
	// The loops begin together: were the sleeper preempted while starting them,
	// it would queue for a time slice behind each.
	begin := make(chan struct{})
	arrived.Add(t.Tasks)
	for range t.Tasks {
		done.Go(func() {
			arrived.Done()
			<-begin
			for !stop.Load() {
			}
			finished.Add(1)
		})
	}
	arrived.Wait()
	close(begin)
	t.RecordLateness()
	stop.Store(true)
	done.Wait()
	return finished.Load()
}

func besidePairs(measure func(*trial.T)) trial.Func {
	return func(t *trial.T) uint64 {
		var stop atomic.Bool
		finished := make(chan uint64)
		go func() {
			finished <- team(t.Tasks, func(int) uint64 {
				ping, pong := make(chan int), make(chan int)
				go echo(ping, pong)
				for !stop.Load() {
					ping <- 0
					<-pong
				}
				close(ping)
				return 1
			})
		}()
		measure(t)
		stop.Store(true)
		return <-finished
	}
}

func trickle(t *trial.T) uint64 {
	c := make(chan int)
	go func() {
		for i := range t.N {
			time.Sleep(time.Millisecond)
			c <- i
		}
		close(c)
	}()
	return drain(c)
}

func idle(t *trial.T) uint64 {
	release := park(t.Tasks)
	time.Sleep(20 * settle)
	t.Start()
	time.Sleep(time.Duration(t.N) * time.Millisecond)
	t.Stop()
	return release()
}
