package main

import (
	"testing"

	"github.com/baton/baton"
)

// A request that fails ends the process, and one that starves never ends.
func TestRequestsAreServedBesideTheBackgroundWork(t *testing.T) {
	if delay := p99(baton.NewClass("requests", baton.Priority(1)).Go, 3); delay <= 0 {
		t.Errorf("the delay is %v", delay)
	}
}
