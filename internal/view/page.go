package view

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"embed"
	"encoding/binary"
	"fmt"
	"html/template"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/record"
)

//go:embed page
var assets embed.FS

// maxPageEvents is the number of events that a page can hold.
const maxPageEvents = 3_000_000

// A page's events are numbers in columns, which compress well: ten of 32 bits, after the
// times as floats. Gs, objects, sites and Ms are numbered as they appear.
const (
	colG = iota
	colOther
	colObject
	colSite
	colA
	colB
	colC
	colP
	colKind
	colDetail
	columns
)

type pageData struct {
	Title     string
	Events    []byte // compressed
	Count     int
	Start     int      // the index of the event at which a test starts
	Gs        []uint32 // their numbers in the recording
	Names     map[uint32]string
	Sites     []pageSite
	Sentences [event.Kinds]map[int]string
	Finding   string
	CutShort  bool
}

type pageSite struct {
	Name, Function string
	Line, First    int // First is the line with which Text begins
	Text           []string
}

// A numbering gives small numbers to large ones. Zero stays zero.
type numbering struct {
	numbers map[uint32]uint32
	keys    []uint32
}

func newNumbering() *numbering { return &numbering{map[uint32]uint32{0: 0}, []uint32{0}} }

func (n *numbering) of(key uint32) uint32 {
	number, known := n.numbers[key]
	if !known {
		number = uint32(len(n.keys))
		n.numbers[key], n.keys = number, append(n.keys, key)
	}
	return number
}

// Page writes r as one self-contained web page, with the lines of source that it names.
func Page(out io.Writer, r *record.Recording, title string) error {
	if r.Len > maxPageEvents {
		return fmt.Errorf("a page holds %d events, and this recording has %d; use -text, -summary or -perfetto", maxPageEvents, r.Len)
	}
	data := pageData{Title: title, Start: prelude(r), Names: r.Note.Names, Sentences: sentences, Finding: r.Note.Finding, CutShort: r.CutShort}
	gs, sites, threads, n := newNumbering(), newNumbering(), newNumbering(), newNarrator(r)
	var times []byte
	var cols [columns][]byte
	var last int64
	for e := range r.Events() {
		row := [columns]uint32{gs.of(e.G), e.Other, uint32(n.objectNumber(e)), sites.of(e.Site), e.A, e.B, e.C, uint32(e.P), uint32(e.Kind), uint32(e.Detail)}
		if e.Kind == event.Ran {
			row[colOther], row[colA] = threads.of(e.Other+1), gs.of(e.A)
		} else if e.Kind != event.Stole {
			row[colOther] = gs.of(e.Other)
		}
		for i, v := range row {
			cols[i] = binary.LittleEndian.AppendUint32(cols[i], v)
		}
		times, last = binary.LittleEndian.AppendUint64(times, math.Float64bits(float64(e.Time-last))), e.Time
		data.Count++
	}
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = packer.Write(times) // into memory
	for _, col := range cols {
		_, _ = packer.Write(col)
	}
	if err := cmp.Or(r.Err(), packer.Close()); err != nil {
		return err
	}
	data.Events, data.Gs, data.Sites = packed.Bytes(), gs.keys, quoteSites(n, sites.keys)
	return render(out, data)
}

// A site is shown with so many lines on either side.
const contextLines = 3

func quoteSites(n *narrator, ids []uint32) (sites []pageSite) {
	files := map[string][]string{}
	for _, id := range ids {
		s := n.Sites[id]
		if _, read := files[s.File]; !read {
			files[s.File] = readSource(s.File)
		}
		lines := files[s.File]
		first := min(max(s.Line-1-contextLines, 0), len(lines))
		sites = append(sites, pageSite{n.site(id), s.Function, s.Line, first + 1, lines[first:max(first, min(s.Line+contextLines, len(lines)))]})
	}
	return sites
}

// readSource returns nothing but for a Go file of a sane size: a recording can name any file.
func readSource(name string) []string {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > 16<<20 || filepath.Ext(name) != ".go" {
		return nil
	}
	text, _ := os.ReadFile(name)
	return strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
}

func render(out io.Writer, data pageData) error {
	asset := func(name string) string {
		text, _ := assets.ReadFile("page/" + name) // it is embedded
		return string(text)
	}
	return template.Must(template.New("").Parse(asset("page.html"))).Execute(out, struct {
		Data   pageData
		Style  template.CSS
		Script template.JS
	}{
		Data: data, Style: template.CSS(asset("style.css")),
		Script: template.JS(asset("model.js") + asset("panels.js") + asset("timeline.js") + asset("main.js")),
	})
}
