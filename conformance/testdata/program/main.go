// Program prints a fingerprint of its run or, given an argument, does as that says or may deadlock.
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/signal"
	"syscall"
	"time"

	"example.com/conformance/shuffle"
)

func main() {
	if len(os.Args) == 1 {
		fmt.Println("fingerprint", shuffle.Fingerprint(func() {}))
		os.Exit(7)
	}
	switch os.Args[1] {
	case "watchdog":
		go func() { select {} }()
		if rand.N(2) == 0 {
			time.AfterFunc(time.Minute, func() { log.Fatal("too slow") })
		}
		return
	case "trap", "signal":
		got := make(chan os.Signal, 1)
		if signal.Notify(got, os.Interrupt); os.Args[1] == "trap" {
			signal.Notify(got, syscall.SIGTERM)
		}
		_ = syscall.Kill(os.Getppid(), syscall.SIGTERM) // that is baton
		fmt.Println("got", <-got)
		return
	case "count":
		runs, _ := os.ReadFile("runs") // none at first
		if err := os.WriteFile("runs", append(runs, 'x'), 0o666); err != nil {
			log.Fatal(err)
		}
	}
	wake := make(chan int)
	go func() {
		select {
		case wake <- 1:
		default:
		}
	}()
	<-wake
}
