// Package treetest checks the trees that our own parsers write.
package treetest

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/syntax"
)

// A Parser makes the tree of a file.
type Parser func(source []byte) (*syntax.Tree, error)

// Root parses a source that must not be refused.
func (parse Parser) Root(t *testing.T, source string) syntax.Node {
	t.Helper()
	tree, err := parse([]byte(source))
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	t.Cleanup(tree.Release)
	return tree.Root()
}

// Texts lists the nodes of one kind, outermost first.
func Texts(root syntax.Node, kind string) (found []string) {
	for n := range root.Descendants() {
		if n.Kind() == kind {
			found = append(found, n.Text())
		}
	}
	return found
}

// Has checks that a source has no error, and just these nodes of a kind.
func (parse Parser) Has(t *testing.T, source, kind string, want ...string) {
	t.Helper()
	root := parse.Root(t, source)
	if got := Texts(root, kind); root.HasError() || !slices.Equal(got, want) {
		t.Errorf("%s: %s nodes are %q, want %q; errors %q", source, kind, got, want, Texts(root, "ERROR"))
	}
	checkPlaces(t, root)
}

// Recovers checks that a source has just these errors, and that these nodes of a kind were still read.
func (parse Parser) Recovers(t *testing.T, source string, broken []string, kind string, read ...string) {
	t.Helper()
	root := parse.Root(t, source)
	if got := Texts(root, "ERROR"); !slices.Equal(got, broken) {
		t.Errorf("%s: errors are %q, want %q", source, got, broken)
	}
	if got := Texts(root, kind); !slices.Equal(got, read) {
		t.Errorf("%s: %s nodes are %q, want %q", source, kind, got, read)
	}
	checkPlaces(t, root)
}

// Refuses checks the error that each source gets, or that it gets none.
func (parse Parser) Refuses(t *testing.T, sources map[string]error) {
	t.Helper()
	for source, want := range sources {
		if _, err := parse([]byte(source)); !errors.Is(err, want) {
			t.Errorf("%.20s: got %v, want %v", source, err, want)
		}
	}
}

// IsSound checks what must hold for any text that is not refused: each node lies inside its parent and after its sibling,
// and all but white space is in some leaf.
func (parse Parser) IsSound(t *testing.T, source string) {
	t.Helper()
	if tree, err := parse([]byte(source)); err == nil {
		checkPlaces(t, tree.Root())
		tree.Release()
	}
}

func checkPlaces(t *testing.T, root syntax.Node) {
	t.Helper()
	source, covered := root.Text(), 0
	skipTo := func(offset int) {
		if lost := strings.TrimFunc(source[covered:offset], isBlank); lost != "" {
			t.Fatalf("%q: no leaf holds %q", source, lost)
		}
	}
	for n := range root.Descendants() {
		if n.Start() < max(n.Parent().Start(), n.Prev().End()) || n.End() < n.Start() || n.End() > n.Parent().End() {
			t.Fatalf("%q: %s %q is out of place", source, n.Kind(), n.Text())
		}
		if n.IsLeaf() {
			skipTo(n.Start())
			covered = n.End()
		}
	}
	skipTo(len(source))
}

// isBlank also takes the backslash that continues a line.
func isBlank(r rune) bool { return r <= ' ' || r == '\\' || r == '\uFEFF' || unicode.IsSpace(r) }
