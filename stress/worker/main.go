// Worker does one job for the tests, which build it with both go and baton.
//
//	worker native|library history|soak|capacity
//
// It reads the job's input as JSON, and writes its results so.
package main

import (
	"encoding/json"
	"errors"
	"log"
	"os"
	"syscall"
	"time"

	"github.com/baton/baton/stress/internal/api"
	"github.com/baton/baton/stress/internal/capacity"
	"github.com/baton/baton/stress/internal/history"
	"github.com/baton/baton/stress/internal/soak"
)

var errUsage = errors.New("usage: worker native|library history|soak|capacity <input.json")

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal(errUsage)
	}
	switch os.Args[2] {
	case "history":
		serve(func(a api.API[int], b history.Batch) {
			for _, h := range b.Run(a) {
				write(h)
			}
		})
	case "soak":
		serve(func(a api.API[*soak.Message], d time.Duration) { soak.Run(a, d, write) })
	case "capacity":
		serve(func(a api.API[struct{}], load capacity.Load) {
			must(syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: load.Cap, Max: load.Cap}))
			early, err := capacity.Hold(a, load)
			must(err)
			write(early)
		})
	default:
		log.Fatal(errUsage)
	}
}

func serve[T, Input any](job func(api.API[T], Input)) {
	a := api.Named[T](os.Args[1])
	if a == nil {
		log.Fatal(errUsage)
	}
	var input Input
	must(json.NewDecoder(os.Stdin).Decode(&input))
	job(a, input)
}

func write[Result any](r Result) { must(json.NewEncoder(os.Stdout).Encode(r)) }

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
