package toolchain

import (
	"go/build"
	"go/build/constraint"
	"io"
	"strings"
)

// runtimeTag marks the core's files that exist only inside package runtime.
const runtimeTag = "batonruntime"

// reduceConstraint rewrites s's //go:build line for a build in which runtimeTag
// is set, and reports whether such a build can include s. Every other tag is
// left for the go command to decide, so that one shadow serves all targets.
func reduceConstraint(s *source) (included bool, err error) {
	for _, group := range s.tree.Comments {
		for _, c := range group.List {
			if c.Pos() > s.tree.Package || !constraint.IsGoBuild(c.Text) {
				continue
			}
			expr, err := constraint.Parse(c.Text)
			if err != nil {
				return false, s.errorAt(c.Pos(), "bad //go:build line: "+err.Error())
			}
			rest, value := assumeRuntimeTag(expr)
			if rest == nil {
				s.replace(c.Pos(), c.End(), "")
				return value, nil
			}
			s.replace(c.Pos(), c.End(), "//go:build "+rest.String())
		}
	}
	return true, nil
}

// assumeRuntimeTag returns what remains of x once runtimeTag is true or, if
// nothing remains, nil and the value of x.
func assumeRuntimeTag(x constraint.Expr) (rest constraint.Expr, value bool) {
	switch x := x.(type) {
	case *constraint.TagExpr:
		if x.Tag == runtimeTag {
			return nil, true
		}
	case *constraint.NotExpr:
		rest, value := assumeRuntimeTag(x.X)
		if rest == nil {
			return nil, !value
		}
		if not, ok := rest.(*constraint.NotExpr); ok {
			return not.X, false // "!!tag" is a syntax error
		}
		return &constraint.NotExpr{X: rest}, false
	case *constraint.AndExpr:
		return assumeInPair(x.X, x.Y, false, func(l, r constraint.Expr) constraint.Expr {
			return &constraint.AndExpr{X: l, Y: r}
		})
	case *constraint.OrExpr:
		return assumeInPair(x.X, x.Y, true, func(l, r constraint.Expr) constraint.Expr {
			return &constraint.OrExpr{X: l, Y: r}
		})
	}
	return x, false
}

// assumeInPair reduces a binary expression. An operand with the value decisive
// settles it; one with the opposite value drops out.
func assumeInPair(x, y constraint.Expr, decisive bool, join func(l, r constraint.Expr) constraint.Expr) (rest constraint.Expr, value bool) {
	left, leftValue := assumeRuntimeTag(x)
	right, rightValue := assumeRuntimeTag(y)
	switch {
	case left == nil && leftValue == decisive, right == nil && rightValue == decisive:
		return nil, decisive
	case left == nil:
		return right, rightValue
	case right == nil:
		return left, leftValue
	}
	return join(left, right), false
}

// nameConstrains reports whether the go command would leave a file out of some
// build because of its name alone.
func nameConstrains(name string) bool {
	nowhere := build.Context{
		GOOS: "none", GOARCH: "none", Compiler: "gc",
		OpenFile: func(string) (io.ReadCloser, error) {
			return io.NopCloser(strings.NewReader("package p")), nil
		},
	}
	match, err := nowhere.MatchFile("", name)
	return err != nil || !match || strings.HasSuffix(name, "_test.go")
}
