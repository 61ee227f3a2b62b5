package main

import (
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"time"

	"github.com/baton/baton/bench/internal/trial"
	"github.com/baton/baton/bench/internal/work"
)

// Clients and server share the process, so both run on the scheduler under test.

type message [64]byte

func tcpEcho(t *trial.T) uint64 {
	clients, servers := work.Loopback(t.Tasks)
	for _, conn := range servers {
		go serveEcho(conn)
	}
	t.Delays = make([]time.Duration, t.N)
	t.Start()
	sum := team(t.Tasks, func(id int) (sum uint64) {
		var m message
		for i := id; i < t.N; i += t.Tasks {
			start := time.Now()
			binary.LittleEndian.PutUint64(m[:], uint64(i))
			work.Must(clients[id].Write(m[:]))
			work.Must(io.ReadFull(clients[id], m[:]))
			sum += binary.LittleEndian.Uint64(m[:])
			t.Delays[i] = time.Since(start)
		}
		return sum
	})
	t.Stop()
	for _, conn := range clients {
		work.Check(conn.Close())
	}
	return sum
}

// serveEcho adds one to each message, so that a client cannot mistake its own
// buffer for the reply.
func serveEcho(conn net.Conn) {
	var m message
	for {
		if _, err := io.ReadFull(conn, m[:]); err != nil {
			work.Check(conn.Close())
			return
		}
		binary.LittleEndian.PutUint64(m[:], binary.LittleEndian.Uint64(m[:])+1)
		work.Must(conn.Write(m[:]))
	}
}

func httpRequests(t *trial.T) uint64 {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		work.Must(io.WriteString(w, strconv.Itoa(work.Must(strconv.Atoi(r.URL.RawQuery))+1)))
	}))
	defer server.Close()
	// A client for each task keeps a connection for each, opened before the clock starts.
	clients := make([]*http.Client, t.Tasks)
	for id := range clients {
		clients[id] = &http.Client{Transport: &http.Transport{}}
		get(clients[id], server.URL, 0)
	}
	t.Delays = make([]time.Duration, t.N)
	t.Start()
	defer t.Stop()
	return team(t.Tasks, func(id int) (sum uint64) {
		for i := id; i < t.N; i += t.Tasks {
			start := time.Now()
			sum += get(clients[id], server.URL, i)
			t.Delays[i] = time.Since(start)
		}
		return sum
	})
}

func get(client *http.Client, url string, value int) uint64 {
	response := work.Must(client.Get(url + "/?" + strconv.Itoa(value)))
	body := work.Must(io.ReadAll(response.Body))
	work.Check(response.Body.Close())
	return work.Must(strconv.ParseUint(string(body), 10, 64))
}
