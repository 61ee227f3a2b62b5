package work

import (
	"net"
	"sync"
	"time"
)

// Gate holds tasks in a call that baton's library cannot see. The indirect call
// is negligible beside the blocking that it leads to.
type Gate struct {
	// Wait blocks task i.
	Wait func(i int)
	// Open lets every task through, and does not itself block for long.
	Open func()
}

// SleepGate holds each task in time.Sleep.
func SleepGate(int) Gate {
	return Gate{Wait: func(int) { time.Sleep(10 * time.Millisecond) }, Open: func() {}}
}

// MutexGate holds tasks in sync.Mutex.Lock, which they then leave in turn.
func MutexGate(int) Gate {
	var mu sync.Mutex
	mu.Lock()
	return Gate{
		Wait: func(int) {
			mu.Lock()
			defer mu.Unlock()
		},
		Open: mu.Unlock,
	}
}

// ChanGate holds tasks in a receive from a native channel.
func ChanGate(int) Gate {
	open := make(chan struct{})
	return Gate{Wait: func(int) { <-open }, Open: func() { close(open) }}
}

// NetGate holds the given number of tasks in net.Conn.Read. They share a few
// connections, to stay within common limits on descriptors.
func NetGate(tasks int) Gate {
	const conns = 64
	readers, writers := Loopback(conns)
	return Gate{
		Wait: func(i int) {
			var b [1]byte
			Must(readers[i%conns].Read(b[:]))
		},
		Open: func() {
			for _, w := range writers {
				Must(w.Write(make([]byte, tasks/conns+1)))
				Check(w.Close())
			}
		},
	}
}

// Loopback returns both ends of n TCP connections on the loopback interface.
func Loopback(n int) (clients, servers []net.Conn) {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))
	for range n {
		clients = append(clients, Must(net.Dial("tcp", listener.Addr().String())))
		servers = append(servers, Must(listener.Accept()))
	}
	Check(listener.Close())
	return clients, servers
}
