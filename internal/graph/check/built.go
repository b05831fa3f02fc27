package check

import (
	"fmt"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// IsInProduct reports whether the compiler takes an indexed file into every build, the tests' or not.
func (g *Graph) IsInProduct(file int32) bool { return !g.isUnbuilt(file) && !g.isOnlyForTests(file) }

func (g *Graph) isUnbuilt(file int32) bool { return g.Summary(file).Flags&facts.Unbuilt != 0 }

func (g *Graph) isOnlyForTests(file int32) bool {
	isOnlyTest := g.FamilyOf[file].IsOnlyTest
	return isOnlyTest != nil && isOnlyTest(g.Path(Symbol{File: file}))
}

// checkBuilt finds a name that is declared only in files which are not compiled with the one that uses it.
func (g *Graph) checkBuilt(ref *Reference, f *resolve.File, _ *facts.Site, r *link.Resolved) {
	isCompiledWith := func(t resolve.Target) bool {
		file := t.Symbol.File
		if g.File(file).IsPrelude() || g.IsInProduct(file) {
			return true
		}
		return !g.isUnbuilt(file) && g.isOnlyForTests(f.Index) && path.Dir(g.Path(t.Symbol)) == path.Dir(g.Path(ref.From))
	}
	b := r.Binding
	if r.Gaps != 0 || b.Rest != nil || g.isUnbuilt(f.Index) || slices.ContainsFunc(b.Targets, isCompiledWith) {
		return
	}
	target := b.Targets[0].Symbol
	if g.hasOtherSupplier(target) {
		return
	}
	why := "is compiled only with its folder's tests"
	if g.isUnbuilt(target.File) {
		why = "is left out of the build"
	}
	ref.fail(Broken, answer.Undefined, fmt.Sprintf("uses %s, but %s %s", ref.Key, g.Path(target), why))
}

// hasOtherSupplier reports whether a name may mean something else once a declaration is out of the way.
func (g *Graph) hasOtherSupplier(s Symbol) bool {
	n := g.NameOf(s)
	if owner := g.OwnerType(s); owner != nil && len(g.Bases(owner)) > 0 {
		return true
	}
	return isStandardName(n) || n.Family.IsBuiltin != nil && n.Family.IsBuiltin(n.Text) || g.IsInSkippedCode(n)
}
