package main

import (
	"bytes"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/pkg/browser"
	"golang.org/x/term"

	"github.com/baton/baton/internal/record"
	"github.com/baton/baton/internal/view"
)

type viewOptions struct {
	text, summary  bool
	page, perfetto string
}

func (o *viewOptions) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("view", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVar(&o.text, "text", false, "print the steps and a summary")
	flags.BoolVar(&o.summary, "summary", false, "print only the summary")
	flags.StringVar(&o.page, "o", "", "write a web page that needs no network to `file`")
	flags.StringVar(&o.perfetto, "perfetto", "", "write a trace for Perfetto to `file`")
	return flags
}

func viewRecording(args []string) error {
	var o viewOptions
	flags := o.flags()
	var files []string
	for ; len(args) > 0; args = flags.Args()[min(flags.NArg(), 1):] { // flags may follow the file
		if err := flags.Parse(args); err != nil {
			return usageError(err.Error())
		}
		files = append(files, flags.Args()[:min(flags.NArg(), 1)]...)
	}
	if len(files) != 1 {
		return usageError("view takes one recording")
	}
	if o.page != "" && filepath.Clean(o.page) == filepath.Clean(o.perfetto) {
		return usageError("-o and -perfetto need a file each")
	}
	r, err := record.Open(files[0])
	if err != nil {
		return err
	}
	defer r.Close()
	writePage := func(w io.Writer) error { return view.Page(w, r.Recording, filepath.Base(files[0])) }
	if o == (viewOptions{}) {
		return servePage(writePage)
	}
	if o.text || o.summary {
		err = view.Text(os.Stdout, r.Recording, o.text)
	}
	writeTrace := func(w io.Writer) error { return view.Perfetto(w, r.Recording) }
	return errors.Join(err, export(o.page, r.Info, writePage), export(o.perfetto, r.Info, writeTrace))
}

// servePage serves on loopback, at a path that other users and other sites cannot guess.
func servePage(write func(io.Writer) error) error {
	var page bytes.Buffer
	if err := write(&page); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	path, mux := "/"+rand.Text(), http.NewServeMux()
	mux.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "page.html", time.Time{}, bytes.NewReader(page.Bytes()))
	})
	url := "http://" + listener.Addr().String() + path
	fmt.Printf("baton: serving %s until interrupted\n", url)
	if term.IsTerminal(int(os.Stdout.Fd())) {
		go browser.OpenURL(url) //nolint:errcheck // the address has been printed
	}
	return (&http.Server{Handler: mux, ReadHeaderTimeout: time.Minute}).Serve(listener)
}
