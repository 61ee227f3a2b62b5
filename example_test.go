package baton_test

import (
	"context"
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
