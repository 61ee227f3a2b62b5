package main

import (
	"context"
	"io"
	"net"
	"net/http"
	"regexp"
	"sync"
	"testing"
)

func TestServesUntilCancelled(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- serve(ctx, listener) }()

	url := "http://" + listener.Addr().String()
	var clients sync.WaitGroup
	for range 50 {
		clients.Go(func() { expect(t, url+"/", `^hello\n$`) })
	}
	clients.Wait()
	expect(t, url+"/stats", `^goroutines [1-9]\d*\nmemory_mib \d+\n$`)
	expect(t, url+"/missing", `^404 `)

	cancel()
	if err := <-served; err != nil {
		t.Errorf("shutting down: %v", err)
	}
}

func expect(t *testing.T, url, pattern string) {
	t.Helper()
	// A spare connection that never carries a request would delay the shutdown.
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(url)
	if err != nil {
		t.Error(err)
		return
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil || !regexp.MustCompile(pattern).Match(body) {
		t.Errorf("GET %s = %q, %v, want a match for %s", url, body, err, pattern)
	}
}
