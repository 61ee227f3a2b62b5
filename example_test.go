package baton_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/baton/baton"
)

func ExampleGo() {
	squares := baton.NewChan[int](0)
	baton.Go(func() {
		defer squares.Close()
		for i := range 4 {
			squares.Send(i * i)
		}
	})
	for v := range squares.All() {
		fmt.Print(v, " ")
	}
	// Output: 0 1 4 9
}

func ExampleSpawn() {
	left := baton.Spawn(func() int { return 20 })
	right := baton.Spawn(func() int { return 22 })
	fmt.Println(left.Join() + right.Join())
	// Output: 42
}

func ExampleSelect() {
	names, numbers := baton.NewChan[string](1), baton.NewChan[int](0)
	names.Send("gopher")
	var name string
	number := 7
	switch baton.Select(
		names.RecvCase(&name, nil),
		numbers.SendCase(&number),
		baton.TimeoutCase(time.Second),
		baton.ContextCase(context.Background()),
	) {
	case 0:
		fmt.Println("received", name)
	case 1:
		fmt.Println("sent", number)
	default:
		fmt.Println("gave up")
	}
	// Output: received gopher
}

func ExampleDefaultCase() {
	jobs := baton.NewChan[string](1)
	var job string
	if baton.Select(jobs.RecvCase(&job, nil), baton.DefaultCase()) == 1 {
		fmt.Println("nothing to do")
	}
	// Output: nothing to do
}

func ExampleYield() {
	var ready atomic.Bool
	baton.Go(func() { ready.Store(true) })
	for !ready.Load() {
		baton.Yield()
	}
	fmt.Println("the other G has run")
	// Output: the other G has run
}

func ExampleSleep() {
	slept := baton.Spawn(func() time.Duration {
		start := time.Now()
		baton.Sleep(time.Millisecond) // other Gs have the thread meanwhile
		return time.Since(start)
	})
	fmt.Println(slept.Join() >= time.Millisecond)
	// Output: true
}

func ExampleBlock() {
	native := make(chan string, 1)
	var wg baton.WaitGroup
	wg.Go(func() {
		baton.Block(func() { fmt.Println(<-native) })
	})
	wg.Go(func() { native <- "hello" })
	wg.Wait()
	// Output: hello
}

func ExampleCheckpoint() {
	sum := baton.Spawn(func() (sum int) {
		for i := range 10_000 {
			sum += i
			baton.Checkpoint()
		}
		return sum
	})
	fmt.Println(sum.Join())
	// Output: 49995000
}

func ExampleWaitGroup() {
	var wg baton.WaitGroup
	var mu baton.Mutex
	total := 0
	for i := range 100 {
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			total += i
		})
	}
	wg.Wait()
	fmt.Println(total)
	// Output: 4950
}

func ExampleRWMutex() {
	var mu baton.RWMutex
	prices := map[string]int{"tea": 3}
	var wg baton.WaitGroup
	wg.Go(func() {
		mu.Lock()
		defer mu.Unlock()
		prices["coffee"] = 4
	})
	wg.Go(func() {
		mu.RLock()
		defer mu.RUnlock()
		fmt.Println("tea costs", prices["tea"])
	})
	wg.Wait()
	// Output: tea costs 3
}

func ExampleCond() {
	changed, stock := baton.NewCond(new(baton.Mutex)), 0
	for range 3 {
		baton.Go(func() {
			changed.L.Lock()
			defer changed.L.Unlock()
			stock++
			changed.Signal()
		})
	}
	changed.L.Lock()
	defer changed.L.Unlock()
	for stock < 3 {
		changed.Wait()
	}
	fmt.Println(stock, "in stock")
	// Output: 3 in stock
}

func ExampleOnce() {
	var connect baton.Once
	var wg baton.WaitGroup
	for range 3 {
		wg.Go(func() {
			connect.Do(func() { fmt.Println("connecting") })
			fmt.Println("connected")
		})
	}
	wg.Wait()
	// Output:
	// connecting
	// connected
	// connected
	// connected
}

func ExampleNewClass() {
	urgent := baton.NewClass("urgent", baton.Priority(1))
	reports := baton.NewClass("reports", baton.Priority(-1), baton.Weight(4))
	done := baton.NewChan[string](0)
	urgent.Go(func() {
		reports.Go(func() { done.Send("written") })
	})
	result, _ := done.Recv()
	fmt.Println(reports.Name(), result)
	// Output: reports written
}

func ExampleNewUnbounded() {
	log := baton.NewUnbounded[int]()
	for i := range 1000 {
		log.Send(i) // never waits
	}
	fmt.Println(log.Len())
	// Output: 1000
}

func ExampleChan_TrySend() {
	alerts := baton.NewChan[string](1)
	fmt.Println(alerts.TrySend("disk full"), alerts.TrySend("disk still full"))
	// Output: true false
}

func ExampleChan_TryRecv() {
	ch := baton.NewChan[int](1)
	fmt.Println(ch.TryRecv()) // it would have to wait
	ch.Send(7)
	fmt.Println(ch.TryRecv())
	ch.Close()
	fmt.Println(ch.TryRecv())
	// Output:
	// 0 false false
	// 7 true true
	// 0 false true
}

func ExampleChan_RecvBatch() {
	ch := baton.NewChan[int](8)
	ch.SendBatch([]int{1, 2, 3})
	buf := make([]int, 64)
	fmt.Println(buf[:ch.RecvBatch(buf)])
	// Output: [1 2 3]
}

func ExampleChan_RecvContext() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Millisecond)
	defer cancel()
	_, err := baton.NewChan[int](0).RecvContext(ctx)
	fmt.Println(err)
	// Output: context deadline exceeded
}

func ExampleChan_SendContext() {
	ctx, cancel := context.WithCancel(context.Background())
	ch := baton.NewChan[int](1)
	fmt.Println(ch.SendContext(ctx, 1))
	baton.Go(cancel)
	fmt.Println(ch.SendContext(ctx, 2)) // the buffer is full
	// Output:
	// <nil>
	// context canceled
}

func ExampleSelectInOrder() {
	quit := make(chan struct{})
	queues := []*baton.Chan[string]{baton.NewChan[string](1), baton.NewChan[string](1)}
	queues[1].Send("routine")
	queues[0].Send("urgent")

	var job string
	var cases []baton.Case
	for _, q := range queues {
		cases = append(cases, q.RecvCase(&job, nil))
	}
	cases = append(cases, baton.DoneCase(quit))
	close(quit)
	for baton.SelectInOrder(cases...) < len(queues) {
		fmt.Println(job)
	}
	// Output:
	// urgent
	// routine
}

func ExampleWithContext() {
	g, ctx := baton.WithContext(context.Background())
	g.Go(func() error { return errors.New("no such host") })
	g.Go(func() error { baton.Select(baton.ContextCase(ctx)); return nil })
	fmt.Println(g.Wait())
	// Output: no such host
}

func ExampleGroup_SetLimit() {
	var g baton.Group
	release := baton.NewChan[struct{}](0)
	download := func() error { release.Recv(); return nil }
	g.SetLimit(2)
	g.Go(download)
	g.Go(download)
	fmt.Println("room for a third:", g.TryGo(download))
	release.Close()
	fmt.Println(g.Wait())
	// Output:
	// room for a third: false
	// <nil>
}

func ExampleFor() {
	squares := make([]int, 5)
	baton.For(0, len(squares), func(i int) { squares[i] = i * i })
	fmt.Println(squares)
	// Output: [0 1 4 9 16]
}

func sum(s []int) int {
	if len(s) == 1 {
		return s[0]
	}
	left, right := baton.Fork(sum, s[:len(s)/2], s[len(s)/2:])
	return left + right
}

func ExampleFork() {
	fmt.Println(sum([]int{1, 2, 3, 4, 5}))
	// Output: 15
}

func ExampleRuntime() {
	rt := baton.New(baton.Config{Procs: 2})
	first := rt.Go(func() { fmt.Println("working") })
	stopped := rt.Shutdown(context.Background())
	fmt.Println(first, stopped, rt.Stats().Accepted)
	fmt.Println(rt.Go(func() {}))
	// Output:
	// working
	// <nil> <nil> 1
	// baton: the Runtime has been shut down
}
