//go:build (amd64 || arm64) && (!race || baton)

package baton_test

// These need one of baton's schedulers: Go's own has nothing to count or record.

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/baton/baton"
)

func ExampleReadStats() {
	before := baton.ReadStats()
	var wg baton.WaitGroup
	for range 100 {
		wg.Go(func() {})
	}
	wg.Wait()
	fmt.Println(baton.ReadStats().Spawned-before.Spawned >= 100)
	// Output: true
}

func ExampleStartRecording() {
	dir, err := os.MkdirTemp("", "recordings")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	// To see it, keep the file and run: baton view run.rec
	if err := baton.StartRecording(filepath.Join(dir, "run.rec")); err != nil {
		log.Fatal(err)
	}
	ch := baton.NewChan[int](0)
	baton.Go(func() { ch.Send(1) })
	ch.Recv()
	fmt.Println(baton.StopRecording())
	// Output: <nil>
}

func ExampleClass_Stats() {
	reports, done := baton.NewClass("reports"), baton.NewChan[struct{}](0)
	reports.Go(done.Close)
	done.Recv()
	p99 := reports.Stats().Delay(0.99) // of its Gs' waits for a turn
	fmt.Println(p99 > 0)
	// Output: true
}
