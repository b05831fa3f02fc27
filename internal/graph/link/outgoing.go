package link

import (
	"cmp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Callee is a call that a symbol makes.
type Callee struct {
	To   Symbol
	Line int
	Link answer.Link
}

// SitesIn lists the sites that a symbol owns, in line order.
func (g *Graph) SitesIn(s Symbol) []*facts.Site {
	f := g.File(s.File)
	byOwner := g.sitesByOwner[f]
	if byOwner == nil {
		byOwner = map[facts.DeclID][]*facts.Site{}
		g.sitesByOwner[f] = byOwner
		for i := range f.Sites {
			owner := f.Visible(f.Sites[i].Owner).Decl
			byOwner[owner] = append(byOwner[owner], &f.Sites[i])
		}
	}
	sites := byOwner[s.Decl]
	slices.SortStableFunc(sites, func(a, b *facts.Site) int { return cmp.Compare(a.Line, b.Line) })
	return sites
}

// CalleesAt lists the functions of ours that a resolved site may run.
func (g *Graph) CalleesAt(r *Resolved, f *resolve.File, site *facts.Site) (callees []Callee) {
	add := func(to Symbol, link answer.Link) {
		if d := g.Decl(to); !d.Flags.Has(facts.Hidden) && (d.Kind.IsFunction() || d.Kind.IsType() && len(g.Constructors(g.TypeAt(to))) == 0) {
			callees = append(callees, Callee{to, int(site.Line), link})
		}
	}
	m, calls := Mention{From: f.Visible(site.Owner), Site: site, Use: site.Use}, site.Use == facts.UseCall
	for _, to := range r.Bound {
		if m.Weak = to.Weak; to.Use == facts.UseCall {
			add(to.Symbol, m.link(answer.Direct))
			calls = true
		}
	}
	if site.Name == 0 {
		return callees
	}
	n := f.Interned(site.Name)
	for _, key := range r.Virtual {
		if calls {
			for _, implementation := range g.Implementations(key, n) {
				if !g.isOneOfOverloads(key, implementation, g.OwnerType(implementation)) || g.fitsCall(f, site, implementation) {
					add(implementation, answer.Dispatch)
				}
			}
		}
	}
	if r.Gaps == resolve.GapUntyped || r.Gaps == resolve.GapUnbound && f.Family.Has(lang.GuessesByWords|lang.Outline) {
		guessed := g.guessAt(m, n)
		for _, method := range guessed.methods {
			if g.wouldCall(m, method) {
				add(method, guessed.link)
			}
		}
	}
	return callees
}

// UsedFiles lists the other files whose symbols a file names, each with the lines that do.
func (g *Graph) UsedFiles(index int) map[int][]int {
	f, used := g.File(int32(index)), map[int][]int{}
	var r Resolved
	for i := range f.Sites {
		if site := &f.Sites[i]; site.Use != facts.UseUnread {
			g.ResolveSite(&r, f, site)
			for _, to := range r.Bound {
				if to.Symbol.File != f.Index && !to.Weak && !g.IsMember(to.Symbol) {
					used[int(to.Symbol.File)] = append(used[int(to.Symbol.File)], int(site.Line))
				}
			}
		}
	}
	return used
}
