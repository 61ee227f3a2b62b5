package main

import "testing"

// A scene that lost a wake-up would not end.
func TestScenesEnd(t *testing.T) {
	for name, scene := range scenes {
		t.Run(name, func(*testing.T) { scene() })
	}
}
