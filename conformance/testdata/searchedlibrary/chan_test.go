package searchedlibrary

import (
	"testing"

	"github.com/baton/baton"
)

func TestFaultyReceive(*testing.T) {
	c := baton.NewChan[int](0)
	c.TrySend(1)
	c.Recv()
}
