package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

func (g *Graph) openingsOf(fam *Family) *lang.Openings {
	if fam.openings == nil {
		fam.openings = &lang.Openings{}
		if fam.ProjectOpenings != nil {
			*fam.openings = fam.ProjectOpenings(g.tree.View(g.ReadTexts))
		}
	}
	return fam.openings
}

// bindProjectOpenings adds what the project files bring into every file under a name.
func (g *Graph) bindProjectOpenings(b *Binding, n *Name, want facts.Want, certain *bool) {
	for _, o := range g.openingsOf(n.Family).Written {
		switch {
		case o.Alias == n.Text:
			b.addRest(g.spaceValue(n.Family, o.Path))
		case o.Alias == "" && (o.IsType || mayBeType(n, want)):
			g.bindOpened(b, g.spaceValue(n.Family, o.Path), n, want, certain)
		}
	}
}

// mayBeOpenedUnseen reports whether a name that no scope has may still be a type of ours, so that its members stay in doubt.
func (g *Graph) mayBeOpenedUnseen(n *Name, want facts.Want) bool {
	return n.Family.ProjectOpenings != nil && mayBeType(n, want) &&
		slices.ContainsFunc(g.Declarations(n.Family, n), func(s Symbol) bool { return g.Decl(s).Kind.IsType() })
}
