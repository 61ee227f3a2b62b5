//go:build batonruntime && !batonsearch

package hooks

import "github.com/baton/baton/internal/core/sched"

func newScheduler() *sched.Scheduler { return sched.New(int(gomaxprocs)) }

func beginMode() {}
