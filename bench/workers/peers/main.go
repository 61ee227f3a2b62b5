// Peers is the worker for the Go modules that baton's library competes with.
package main

import (
	"flag"

	"github.com/baton/baton/bench/internal/suite"
	"github.com/baton/baton/bench/internal/trial"
)

var sides = map[suite.Side]trial.Workloads{
	suite.Ants:     {suite.Spawn: antsSpawn, suite.OnRuntime: antsSpawn},
	suite.Pond:     {suite.Spawn: pondSpawn, suite.OnRuntime: pondSpawn},
	suite.Gopool:   {suite.Spawn: gopoolSpawn},
	suite.Errgroup: {suite.Spawn: errgroupSpawn, suite.Group: errgroupSpawn, suite.Fib: errgroupFib},
	suite.Xsync:    {suite.StreamInt: xsyncStream, suite.Fan: xsyncFan, suite.Pipeline: xsyncPipeline},
}

func main() {
	side := flag.String("side", "", "the `peer` to run: ants, pond, gopool, errgroup or xsync")
	trial.Main(func() trial.Workloads { return sides[suite.Side(*side)] })
}
