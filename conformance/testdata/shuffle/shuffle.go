// Package shuffle depends on all that a seed decides.
package shuffle

import (
	"fmt"
	"hash/fnv"
	oldrand "math/rand"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"
)

// Garbage keeps the collector busy.
var Garbage []byte

// Fingerprint returns a hash of one run. It calls log now and then.
func Fingerprint(log func()) uint64 {
	var mu sync.Mutex
	var wg sync.WaitGroup
	hash, pool, large := fnv.New64(), sync.Pool{}, map[string]int{}
	for i := range 100 {
		large[fmt.Sprint(i)] = i
	}
	left, right := make(chan int, 100), make(chan int, 100)
	for id := range 4 {
		wg.Go(func() {
			for i := range 20 {
				var side int
				select {
				case left <- i:
				case right <- i:
					side = 1
				}
				log()
				time.Sleep(rand.N(time.Microsecond))
				mu.Lock()
				Garbage = make([]byte, 100_000)
				pool.Put(i) //nolint:staticcheck // a value hashes alike in every run
				for key := range large {
					fmt.Fprint(hash, id, side, key, pool.Get(), oldrand.Int(), time.Now().Nanosecond(), runtime.GOMAXPROCS(0))
					break
				}
				mu.Unlock()
			}
		})
	}
	wg.Wait()
	return hash.Sum64()
}
