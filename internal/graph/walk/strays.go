package walk

import (
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// IsStray reports whether s is in a test file whose part we cannot tell: it has no test that we know, and no other file uses it.
// It may hold tests of another kind, as a Cest does, or be a set-up file that is named on a command line.
func (g *Graph) IsStray(s Symbol) bool {
	stray, known := g.strays[s.File]
	if !known {
		stray = g.Tree().Files[s.File].Test && g.FamilyOf[s.File] != nil && g.isStray(s.File)
		g.strays[s.File] = stray
	}
	return stray
}

var namedLikeSetUp = lazy.Compile(`(?i)helper|set_?up|bootstrap|support|hooks|config|env`)

func (g *Graph) isStray(file int32) bool {
	if len(g.TestsOfFile(file)) > 0 || g.LendsToTests(file) || g.IsLoaded(file) {
		return false
	}
	if g.HoldsTests(file) {
		name := path.Base(g.Tree().Files[file].Path)
		return g.FamilyOf[file].Has(lang.Untyped) && (!g.IsNamedLikeTest(file) || namedLikeSetUp.MatchString(name))
	}
	isElsewhere := func(use link.Use) bool { return use.From.File != file }
	return !slices.ContainsFunc(g.Symbols(int(file)), func(s Symbol) bool {
		return g.Decl(s).Parent == 0 && slices.ContainsFunc(g.Uses(s), isElsewhere)
	})
}
