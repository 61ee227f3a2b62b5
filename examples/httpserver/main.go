// Httpserver is an ordinary net/http server to put under load. It greets at /,
// and reports its goroutines and memory at /stats.
//
// It is plain Go. Run it on baton, and hold 10,000 connections open, with
//
//	baton run ./examples/httpserver
//	ulimit -n 20000; wrk -t2 -c10000 -d60s --timeout 10s http://127.0.0.1:8080/
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "the `address` to listen on")
	flag.Parse()

	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	fmt.Printf("listening on http://%s/\n", listener.Addr())
	err = serve(ctx, listener)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// serve answers requests until ctx is done, then lets those in flight finish.
func serve(ctx context.Context, listener net.Listener) error {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", greet)
	mux.HandleFunc("GET /stats", stats)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	return server.Shutdown(grace)
}

// The handlers drop write errors, which only mean that the client has left.

func greet(w http.ResponseWriter, _ *http.Request) {
	_, _ = fmt.Fprintln(w, "hello")
}

func stats(w http.ResponseWriter, _ *http.Request) {
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	_, _ = fmt.Fprintf(w, "goroutines %d\nmemory_mib %d\n", runtime.NumGoroutine(), (m.Sys-m.HeapReleased)>>20)
}
