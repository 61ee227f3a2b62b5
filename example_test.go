package baton_test

import (
	"context"
	"errors"
	"fmt"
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
