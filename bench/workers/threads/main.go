// Threads is the worker that gives each task an operating-system thread. It
// calls pthreads directly, because a goroutine locked to a thread would charge
// the thread for Go's scheduling too.
package main

/*
#cgo LDFLAGS: -pthread
#include <pthread.h>
#include <stdint.h>

typedef struct {
	uint64_t x, steps, multiplier, increment;
	pthread_t thread;
} task;

static void *burn(void *arg) {
	task *t = arg;
	uint64_t x = t->x;
	for (uint64_t i = 0; i < t->steps; i++) {
		x = x * t->multiplier + t->increment;
		__asm__ volatile("" : "+r"(x)); // Go's compiler does not fold steps together, so neither may C's.
	}
	t->x = x;
	return NULL;
}

// run_wave returns zero or an error number.
static int run_wave(task *tasks, int n) {
	int err = 0, started = 0;
	while (started < n && (err = pthread_create(&tasks[started].thread, NULL, burn, &tasks[started])) == 0)
		started++;
	for (int i = 0; i < started; i++)
		pthread_join(tasks[i].thread, NULL);
	return err;
}
*/
import "C"

import (
	"syscall"

	"github.com/baton/baton/bench/internal/suite"
	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

func main() {
	trial.Main(func() trial.Workloads { return trial.Workloads{suite.Waves: waves} })
}

func waves(t *trial.T) uint64 {
	var sum uint64
	for first := 0; first < t.N; first += t.Tasks {
		tasks := make([]C.task, min(t.Tasks, t.N-first))
		for id := range tasks {
			tasks[id] = C.task{
				x: C.uint64_t(first + id), steps: C.uint64_t(t.Steps),
				multiplier: work.BurnMultiplier, increment: work.BurnIncrement,
			}
		}
		if errno := C.run_wave(&tasks[0], C.int(len(tasks))); errno != 0 {
			panic(syscall.Errno(errno))
		}
		for _, task := range tasks {
			sum += uint64(task.x)
		}
	}
	return sum
}
