package trial

import (
	"io"
	"time"

	"github.com/baton/baton/bench/internal/work"
)

// RecordLateness sleeps N times for a millisecond, and records by how much each
// sleep overran.
func (t *T) RecordLateness() {
	for range t.N {
		start := time.Now()
		time.Sleep(time.Millisecond)
		t.Delays = append(t.Delays, time.Since(start)-time.Millisecond)
	}
}

// RecordRoundTrips times N echoes of a byte over a loopback connection, a millisecond apart.
func (t *T) RecordRoundTrips() {
	clients, servers := work.Loopback(1)
	client, server := clients[0], servers[0]
	go func() {
		work.Must(io.Copy(server, server))
		work.Check(server.Close())
	}()
	var b [1]byte
	for range t.N {
		time.Sleep(time.Millisecond)
		start := time.Now()
		work.Must(client.Write(b[:]))
		work.Must(client.Read(b[:]))
		t.Delays = append(t.Delays, time.Since(start))
	}
	work.Check(client.Close())
}

// RecordSpeedup stops the clock and sets Figure to how much longer one core
// takes over the given steps of [work.Burn]. Unlike CPU time, that cannot be
// raised by spinning.
func (t *T) RecordSpeedup(steps int) {
	t.Stop()
	start := time.Now()
	work.Occupy(steps)
	t.Figure = time.Since(start).Seconds() / t.wall.Seconds()
}
