package resolve

import (
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// CanSee reports whether the language lets code in a file reach s at all.
func (g *Graph) CanSee(from int32, s Symbol) bool {
	if from == s.File || g.File(s.File).IsPrelude() {
		return true
	}
	f, d := g.File(s.File), g.Decl(s)
	switch {
	case d.Flags.Has(facts.Private) && g.IsMember(s):
		owner := g.OwnerType(s)
		return owner == nil || d.Receiver != 0 || slices.ContainsFunc(owner.Parts, func(part Symbol) bool { return part.File == from })
	case g.IsMember(s) && !f.Family.Has(lang.CasePrivacy):
		return true
	case d.Flags.Has(facts.FileLocal) && f.Family.Has(lang.TextInclusion):
		return g.includes(from, s.File) || len(g.Importers(int(from))) > 0
	case d.Flags.Has(facts.FileLocal | facts.Local | facts.Private):
		return false
	case f.Family.Has(lang.CasePrivacy) && !d.Flags.Has(facts.Exported):
		return path.Dir(g.tree.Files[from].Path) == path.Dir(g.Path(s))
	}
	return true
}

// includes reports whether a file includes another, or may through a third.
func (g *Graph) includes(outer, inner int32) bool {
	return slices.ContainsFunc(g.Importers(int(inner)), func(site ImportSite) bool {
		return site.File == int(outer) || len(g.Importers(site.File)) > 0
	})
}
