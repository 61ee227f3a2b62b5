// Program prints a fingerprint of its run or, given an argument, may deadlock.
package main

import (
	"fmt"
	"os"

	"example.com/conformance/shuffle"
)

func main() {
	if len(os.Args) == 1 {
		fmt.Println("fingerprint", shuffle.Fingerprint(func() {}))
		os.Exit(7)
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
