package conformance

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/baton/baton/internal/usertest"
)

// A page is what can be checked in one file of Markdown.
type page struct {
	path           string
	blocks         []block
	spans          []span
	links, anchors []string
}

// A block is fenced code. A word after its language names the file that it is.
type block struct {
	line                 int
	language, file, text string
}

// A span is code within a line.
type span struct {
	text    string
	inTable bool
}

func readManual(t *testing.T) (pages []page) {
	for _, pattern := range []string{"../README.md", "../CHANGELOG.md", "../docs/*.md"} {
		paths, err := filepath.Glob(pattern)
		if err != nil || len(paths) == 0 {
			t.Fatal("no pages match", pattern, err)
		}
		for _, path := range paths {
			pages = append(pages, readPage(t, path))
		}
	}
	return pages
}

func readPage(t *testing.T, path string) page {
	source, err := os.ReadFile(path)
	usertest.Must(t, err)
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	p, inTable := page{path: path}, false
	usertest.Must(t, ast.Walk(markdown.Parser().Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if node.Kind() == tables.KindTable {
			inTable = entering
		} else if entering {
			p.add(node, source, inTable)
		}
		return ast.WalkContinue, nil
	}))
	return p
}

func (p *page) add(node ast.Node, source []byte, inTable bool) {
	switch node := node.(type) {
	case *ast.Heading:
		id, _ := node.AttributeString("id")
		p.anchors = append(p.anchors, string(id.([]byte)))
	case *ast.Link:
		p.links = append(p.links, string(node.Destination))
	case *ast.Image:
		p.links = append(p.links, string(node.Destination))
	case *ast.CodeSpan:
		var code []byte
		for part := node.FirstChild(); part != nil; part = part.NextSibling() {
			code = append(code, part.(*ast.Text).Value(source)...)
		}
		p.spans = append(p.spans, span{strings.ReplaceAll(string(code), "\n", " "), inTable})
	case *ast.FencedCodeBlock:
		b := block{line: bytes.Count(source[:node.Pos()], []byte("\n")) + 1, text: string(node.Lines().Value(source))}
		if node.Info != nil {
			b.language, b.file, _ = strings.Cut(string(node.Info.Value(source)), " ")
		}
		p.blocks = append(p.blocks, b)
	}
}
