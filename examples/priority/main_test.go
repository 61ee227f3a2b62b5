package main

import "testing"

func TestEveryRequestIsTimed(t *testing.T) {
	if delays := measure(3); len(delays) != 3 || delays[2] <= 0 {
		t.Errorf("got %v", delays)
	}
}
