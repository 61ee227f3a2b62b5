package stress

import (
	"flag"
	"testing"
	"time"

	"github.com/baton/baton/stress/internal/capacity"
)

var fullCapacity = flag.Bool("capacity", false, "hold millions of Gs, instead of a hundredth as many")

var loads = map[string]capacity.Load{
	"Parked":  {Gs: 1_000_000, Parked: true, Cap: 4096 * mib},
	"Spawned": {Gs: 10_000_000, Cap: 1536 * mib},
}

func hold(s subject, load capacity.Load) (early []int, peak int64, err error) {
	return job[capacity.Load, int]{name: "capacity", input: load, procs: 2, patience: 3 * time.Minute}.run(s)
}

func TestCapacity(t *testing.T) {
	for name, load := range loads {
		if !*fullCapacity {
			load.Gs /= 100
		}
		t.Run(name, func(t *testing.T) {
			eachSubject(t, func(t *testing.T, s subject) {
				start := time.Now()
				early, peak, err := hold(s, load)
				if err != nil {
					t.Fatal(err)
				}
				t.Logf("%d Gs, of which %d had started: %d MiB at the peak, under a cap of %d, in %.1f s",
					load.Gs, early[0], peak/mib, load.Cap/mib, time.Since(start).Seconds())
				if peak > int64(load.Cap) {
					t.Error("the peak is over the cap")
				}
			}, command, library)
		})
	}
}

func TestCapEndsAWorker(t *testing.T) {
	for limit, fits := range map[uint64]bool{1024 * mib: true, 1 * mib: false} {
		if _, _, err := hold(library, capacity.Load{Gs: 10_000, Parked: true, Cap: limit}); (err == nil) != fits {
			t.Errorf("under a cap of %d MiB, the error is %v", limit/mib, err)
		}
	}
}
