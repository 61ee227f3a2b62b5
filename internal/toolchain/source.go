package toolchain

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
)

// A source is a parsed Go file and the edits that are pending on its text.
// Editing text, where printing a changed tree would not, keeps every line,
// comment and pragma in its place.
type source struct {
	name  string
	text  []byte
	tree  *ast.File
	file  *token.File
	edits []edit
}

// An edit replaces the bytes in [start, end) with text.
type edit struct {
	start, end int
	text       string
}

func parseSource(fset *token.FileSet, name string, text []byte) (*source, error) {
	tree, err := parser.ParseFile(fset, name, text, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return &source{name: name, text: text, tree: tree, file: fset.File(tree.Pos())}, nil
}

func (s *source) insert(at token.Pos, text string) { s.replace(at, at, text) }

func (s *source) replace(from, to token.Pos, text string) {
	s.edits = append(s.edits, edit{s.file.Offset(from), s.file.Offset(to), text})
}

func (s *source) slice(from, to token.Pos) string {
	return string(s.text[s.file.Offset(from):s.file.Offset(to)])
}

func (s *source) line(pos token.Pos) int { return s.file.PositionFor(pos, false).Line }

// errorAt returns an error that starts with the file and line of pos.
func (s *source) errorAt(pos token.Pos, problem string) error {
	return fmt.Errorf("%s:%d: %s", s.name, s.line(pos), problem)
}

// edited returns the text with all edits applied. Insertions at one place keep
// their order, and come before a replacement that starts there. The result is
// known to parse and to have every line where it was.
func (s *source) edited() ([]byte, error) {
	slices.SortStableFunc(s.edits, func(a, b edit) int {
		return cmp.Or(a.start-b.start, a.end-b.end)
	})
	var out []byte
	done := 0
	for _, e := range s.edits {
		if e.start < done {
			return nil, s.errorAt(s.file.Pos(e.start), "two edits overlap")
		}
		if slices.Contains(s.text[e.start:e.end], '\n') || slices.Contains([]byte(e.text), '\n') {
			return nil, s.errorAt(s.file.Pos(e.start), fmt.Sprintf("writing %q here would move the lines below; keep it on one line", e.text))
		}
		out = append(append(out, s.text[done:e.start]...), e.text...)
		done = e.end
	}
	out = append(out, s.text[done:]...)
	if _, err := parser.ParseFile(token.NewFileSet(), s.name, out, parser.SkipObjectResolution); err != nil {
		return nil, fmt.Errorf("edited file does not parse: %w", err)
	}
	return out, nil
}

// A word is one token of a fragment of Go.
type word struct {
	offset int
	text   string
}

// words splits a fragment of Go into tokens, without white space and comments.
func words(fragment string) []word {
	file := token.NewFileSet().AddFile("", -1, len(fragment))
	var sc scanner.Scanner
	sc.Init(file, []byte(fragment), nil, 0)
	var all []word
	for {
		pos, tok, lit := sc.Scan()
		if tok == token.EOF {
			return all
		}
		if lit != "\n" { // a semicolon that the scanner supplied
			all = append(all, word{file.Offset(pos), cmp.Or(lit, tok.String())})
		}
	}
}

// sameWords reports whether two fragments differ only in white space and comments.
func sameWords(a, b string) bool {
	return slices.EqualFunc(words(a), words(b), func(x, y word) bool { return x.text == y.text })
}
