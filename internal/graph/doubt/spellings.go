package doubt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// foreignCalls lists the calls that other languages make of a linkable function's name, and do not explain themselves.
func (g *Graph) foreignCalls(s Symbol) (doubts []Doubt) {
	own := g.File(s.File).Family
	if !g.isLinkable(s) {
		return nil
	}
	for _, fam := range g.Families {
		if fam == own {
			continue
		}
		n := fam.Intern(g.Name(s))
		for _, f := range g.LoadAll(g.Mentioning(fam, n)) {
			for _, site := range f.SitesOf(n) {
				id, _ := f.Mentioned(&site)
				if !slices.ContainsFunc(g.Bind(f, id).Targets, func(t resolve.Target) bool { return !g.Decl(t.Symbol).Flags.Has(facts.Abstract) }) {
					text := fmt.Sprintf("%s code at %s names it, and may be linked to it", fam.Name, g.place(f.Index, int(site.Line)))
					doubts = append(doubts, g.SiteDoubt(answer.PossibleUse, f.Visible(site.Owner), int(site.Line), "named in another language", text))
				}
			}
		}
	}
	return doubts
}

func differsInCase(a, b string) bool { return a != b && strings.EqualFold(a, b) }

func foldedName(text string) *resolve.Name { return &resolve.Name{Key: facts.FoldedKey(text)} }

// otherCaseCalls lists the calls that bind to nothing as they are spelled, and would be calls of s in its letter case.
func (g *Graph) otherCaseCalls(s Symbol) []Doubt {
	home, own := g.File(s.File), g.Name(s)
	if home.Flags&facts.FoldsCase == 0 || !g.Decl(s).Kind.IsFunction() {
		return nil
	}
	var doubts []Doubt
	for _, f := range g.LoadAll(g.Mentioning(home.Family, foldedName(own))) {
		for i := range f.Sites {
			site := &f.Sites[i]
			if site.Use != facts.UseCall || !differsInCase(f.Name(site.Name), own) || !g.CanSee(f.Index, s) {
				continue
			}
			if id, _ := f.Mentioned(site); len(g.Bind(f, id).Targets) == 0 {
				text := fmt.Sprintf("%s at %s may call it in another letter case", f.Name(site.Name), g.place(f.Index, int(site.Line)))
				doubts = append(doubts, g.SiteDoubt(answer.PossibleUse, f.Visible(site.Owner), int(site.Line), "another letter case", text))
			}
		}
	}
	return doubts
}

// IsDeclaredInOtherCase reports whether a call of n in f may mean a function that is spelled differently.
func (g *Graph) IsDeclaredInOtherCase(f *resolve.File, n *resolve.Name) bool {
	return f.Flags&facts.FoldsCase != 0 && slices.ContainsFunc(g.LoadAll(g.Declaring(f.Family, foldedName(n.Text))), func(other *resolve.File) bool {
		return slices.ContainsFunc(other.Decls, func(d facts.Decl) bool { return d.Kind.IsFunction() && differsInCase(other.Name(d.Name), n.Text) })
	})
}

// isLinkable reports whether another language can call s by its bare name.
func (g *Graph) isLinkable(s Symbol) bool {
	d := g.Decl(s)
	return g.File(s.File).Family.Has(lang.ForeignLinkage) && d.Kind == facts.KindFunction && d.Space == 0 && !d.Flags.Has(facts.FileLocal)
}
