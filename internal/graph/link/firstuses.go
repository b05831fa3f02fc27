package link

import (
	"iter"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// maxNamesakes is how many sites may mean something else before it is cheaper to resolve the whole name, once for all its symbols.
const maxNamesakes = 16

// FirstUses yields some of the direct Uses of s, and no import, those in its own file first. It resolves a site only when the
// reader asks for more, so one that needs any use at all pays for one.
func (g *Graph) FirstUses(s Symbol) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		n, namesakes := g.NameOf(s), 0
		search := func(f *resolve.File) (goOn bool) {
			var r Resolved
			sites := f.SitesOf(n)
			for i := range sites {
				site := &sites[i]
				if site.Use >= facts.UseImport {
					continue
				}
				g.ResolveSite(&r, f, site)
				if at := slices.IndexFunc(r.Bound, func(to BoundTo) bool { return to.Symbol == s && !to.Weak }); at < 0 {
					if namesakes++; namesakes == maxNamesakes {
						return false
					}
				} else if !yield(Use{f.Visible(site.Owner), int(site.Line), r.Bound[at].Use, answer.Direct}) {
					return false
				}
			}
			return true
		}
		if g.links[n] != nil || !search(g.File(s.File)) {
			return
		}
		for _, file := range g.Mentioning(n.Family, n) {
			if file != s.File && !search(g.File(file)) {
				return
			}
		}
	}
}
