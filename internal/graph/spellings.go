package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
)

func differsInCase(a, b string) bool { return a != b && strings.EqualFold(a, b) }

func foldedName(text string) *name { return &name{key: facts.FoldedKey(text)} }

// otherCaseCalls lists the calls that bind to nothing as they are spelled, and would be calls of s in its letter case.
func (g *Graph) otherCaseCalls(s Symbol) []Doubt {
	home, own := g.file(s.File), g.Name(s)
	if home.Flags&facts.FoldsCase == 0 || !g.Decl(s).Kind.IsFunction() {
		return nil
	}
	var doubts []Doubt
	for _, f := range g.loadAll(g.mentioning(home.family, foldedName(own))) {
		for i := range f.Sites {
			site := &f.Sites[i]
			if site.Use != facts.UseCall || !differsInCase(f.Name(site.Name), own) || !g.canSee(f.index, s) {
				continue
			}
			if id, _ := f.mentioned(site); len(g.bind(f, id).targets) == 0 {
				text := fmt.Sprintf("%s at %s may call it in another letter case", f.Name(site.Name), g.place(f.index, int(site.Line)))
				doubts = append(doubts, g.siteDoubt(answer.PossibleUse, f.visible(site.Owner), int(site.Line), "another letter case", text))
			}
		}
	}
	return doubts
}

// declaredInOtherCase reports whether a call of n in f may mean a function that is spelled differently.
func (g *Graph) declaredInOtherCase(f *file, n *name) bool {
	return f.Flags&facts.FoldsCase != 0 && slices.ContainsFunc(g.loadAll(g.declaring(f.family, foldedName(n.text))), func(other *file) bool {
		return slices.ContainsFunc(other.Decls, func(d facts.Decl) bool { return d.Kind.IsFunction() && differsInCase(other.Name(d.Name), n.text) })
	})
}
