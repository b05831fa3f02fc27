package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// PreferNearest passes over the copies of a declaration that other projects have: of two with one full name, the nearer is meant.
// So is the nearest override, of a member that the code may name.
func (g *Graph) PreferNearest(from *File, targets []Target) (preferred, passedOver []Target) {
	if from.Family.ProjectOpenings == nil {
		return targets, nil
	}
	if passedOver = g.overriddenInSight(targets); len(targets) < 2 {
		return targets, passedOver
	}
	nearness := func(s Symbol) int { return sharedFolders(g.Path(from.Symbol(0)), g.Path(s)) }
	for _, t := range targets {
		if slices.ContainsFunc(targets, func(other Target) bool {
			return g.areCopies(t.Symbol, other.Symbol) && nearness(other.Symbol) > nearness(t.Symbol)
		}) {
			passedOver = append(passedOver, t)
		} else {
			preferred = append(preferred, t)
		}
	}
	return preferred, passedOver
}

func (g *Graph) areCopies(a, b Symbol) bool {
	fa, fb := g.File(a.File), g.File(b.File)
	if fa == fb || fa.IsPrelude() || fb.IsPrelude() || g.Decl(a).Flags.Has(facts.Partial) || g.HomeOf(fa, a.Decl) != g.HomeOf(fb, b.Decl) {
		return false
	}
	isExtension := g.Decl(a).Flags.Has(facts.Extension) && g.Decl(b).Flags.Has(facts.Extension)
	return (isExtension || fa.nesting(a.Decl) == fb.nesting(b.Decl)) && fa.Name(g.Decl(a).Overload) == fb.Name(g.Decl(b).Overload)
}

func sharedFolders(a, b string) (count int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			count++
		}
	}
	return count
}
