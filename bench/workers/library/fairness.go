package main

import (
	"sync/atomic"
	"time"

	"github.com/baton/baton"
	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

// settle is long enough for a P with nothing to do to stop spinning.
const settle = time.Millisecond

func twoStages(t *trial.T) uint64 {
	c := baton.NewChan[uint64](0)
	baton.Go(func() {
		for i := range uint64(t.N) {
			c.Send(work.Burn(i, t.Steps))
		}
		c.Close()
	})
	var sum uint64
	for v := range c.All() {
		sum += work.Burn(v, t.Steps)
	}
	t.RecordSpeedup(2 * t.N * t.Steps)
	return sum
}

func readyWait(t *trial.T) uint64 {
	wake, waited := baton.NewChan[time.Time](0), baton.NewChan[time.Duration](0)
	baton.Go(func() {
		for woken := range wake.All() {
			waited.Send(time.Since(woken))
		}
	})
	for range t.N {
		baton.Sleep(settle)
		wake.Send(time.Now())
		work.Occupy(t.Steps)
		delay, _ := waited.Recv()
		t.Delays = append(t.Delays, delay)
	}
	wake.Close()
	return uint64(len(t.Delays))
}

func spawnWait(t *trial.T) uint64 {
	waited := baton.NewChan[time.Duration](0)
	for range t.N {
		baton.Sleep(settle)
		spawned := time.Now()
		baton.Go(func() { waited.Send(time.Since(spawned)) })
		work.Occupy(t.Steps)
		delay, _ := waited.Recv()
		t.Delays = append(t.Delays, delay)
	}
	return uint64(len(t.Delays))
}

func besidePairs(measure func(*trial.T)) trial.Func {
	return func(t *trial.T) uint64 {
		var stop atomic.Bool
		pairs := baton.Spawn(func() uint64 {
			return team(t.Tasks, func(int) uint64 {
				ping, pong := baton.NewChan[int](0), baton.NewChan[int](0)
				baton.Go(func() { echo(ping, pong) })
				for !stop.Load() {
					ping.Send(0)
					pong.Recv()
				}
				ping.Close()
				return 1
			})
		})
		measure(t)
		stop.Store(true)
		return pairs.Join()
	}
}

func trickle(t *trial.T) uint64 {
	c := baton.NewChan[int](0)
	baton.Go(func() {
		for i := range t.N {
			baton.Sleep(time.Millisecond)
			c.Send(i)
		}
		c.Close()
	})
	return drain(c)
}

func idle(t *trial.T) uint64 {
	release := park(t.Tasks)
	baton.Sleep(20 * settle)
	t.Start()
	baton.Sleep(time.Duration(t.N) * time.Millisecond)
	t.Stop()
	return release()
}
