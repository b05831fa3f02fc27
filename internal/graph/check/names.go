package check

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// NamesIn checks the names that some lines of a file mention.
func (g *Graph) NamesIn(file int32, lines Lines) (refs []Reference) {
	if g.Summary(file) == nil {
		return nil
	}
	f := g.File(file)
	for i := range f.Sites {
		if site := &f.Sites[i]; site.Name != 0 && lines(int(site.Line)) {
			refs = append(refs, g.checkSite(f, site))
		}
	}
	return refs
}

// NamesOf checks every mention of a name, in any family.
func (g *Graph) NamesOf(text string) (refs []Reference) {
	for _, fam := range g.Families {
		for _, f := range g.LoadAll(g.Mentioning(fam, fam.Intern(text))) {
			refs = append(refs, g.NamesOfIn(f.Index, text)...)
		}
	}
	return refs
}

// NamesOfIn checks the mentions of a name in one indexed file.
func (g *Graph) NamesOfIn(file int32, text string) (refs []Reference) {
	f := g.File(file)
	sites := f.SitesOf(f.Family.Intern(text))
	for i := range sites {
		refs = append(refs, g.checkSite(f, &sites[i]))
	}
	return refs
}

// NamesBoundTo checks the mentions that mean a symbol, under any name.
func (g *Graph) NamesBoundTo(s Symbol) (refs []Reference) {
	for _, group := range g.IncomingOf(s).Bound {
		for _, m := range group.List {
			refs = append(refs, g.checkSite(g.File(m.From.File), m.Site))
		}
	}
	return refs
}

func (g *Graph) checkSite(f *resolve.File, site *facts.Site) Reference {
	ref := Reference{From: f.Visible(site.Owner), Line: int(site.Line), Key: f.Name(site.Name), Nth: nthOnLine(f, site), Use: site.Use}
	if site.Use == facts.UseUnread || site.Use == facts.UseUnclaimed {
		ref.Standing, ref.Problem, ref.MayBeOurs = Unchecked, "stands in code that was not understood", true
		return ref
	}
	if f.Family.Has(lang.Outline) {
		return g.checkInOutline(ref, f, site)
	}
	var r link.Resolved
	if g.ResolveSite(&r, f, site); g.isUnimported(f, site, r.Binding) {
		r.Binding = &resolve.Binding{Gaps: resolve.GapUnbound, Containers: []string{g.Path(ref.From)}}
	}
	if len(r.Binding.Targets) == 0 {
		g.checkMissing(&ref, f, site, r.Binding)
	} else {
		g.checkBound(&ref, f, site, &r)
	}
	g.allowForRunTime(&ref, f, site, &r)
	g.confirmSite(&ref, f, site, r.Binding)
	ref.Standing = min(ref.Standing, worstWith[site.Excuse])
	return ref
}

// checkInOutline finds no fault, since a name that binds to nothing may come from anywhere.
func (g *Graph) checkInOutline(ref Reference, f *resolve.File, site *facts.Site) Reference {
	var r link.Resolved
	g.ResolveSite(&r, f, site)
	ref.bind(&r)
	if id, _ := f.Mentioned(site); len(ref.Bound) == 0 {
		ref.Standing, ref.Problem, ref.MayBeOurs = Unchecked, "is in a language that is read only in outline", true
		ref.OnUnknown = f.Exprs[id].Op == facts.OpMember && f.Exprs[id].X == 0
	}
	return ref
}

// worstWith is the worst that one tree can say of a site with an excuse.
var worstWith = map[facts.Excuse]Standing{0: Broken, facts.Unevaluated: Suspect, facts.Probing: Unbound}

func nthOnLine(f *resolve.File, site *facts.Site) (nth int) {
	sites := f.SitesOf(f.Interned(site.Name))
	first, _ := slices.BinarySearchFunc(sites, site.Line, func(s facts.Site, line uint32) int { return int(s.Line) - int(line) })
	for first+nth < len(sites) && &sites[first+nth] != site {
		nth++
	}
	return nth
}

// fitChecks each look at a site that is bound, and may find a fault in it.
var fitChecks = []func(g *Graph, ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved){
	(*Graph).checkBuilt,
	(*Graph).checkArguments,
	(*Graph).checkPassedResults,
	(*Graph).checkResults,
	(*Graph).checkDefaultConstructor,
	(*Graph).checkImported,
	(*Graph).checkAccess,
	(*Graph).checkInstance,
}

func (g *Graph) checkBound(ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved) {
	ref.bind(r)
	for _, to := range r.Bound {
		if f.Family.Has(lang.Prototypes) {
			g.checkPrototype(ref, to.Symbol)
		}
	}
	for i := 0; i < len(fitChecks) && ref.Standing == Sound && site.Use != facts.UseText; i++ {
		fitChecks[i](g, ref, f, site, r)
	}
}

// InheritedNames lists the names of the members that a type has from its bases in the repository.
func (g *Graph) InheritedNames(s Symbol) (names []string) {
	for _, above := range g.Ancestry(g.TypeAt(s))[1:] {
		// Some are attached from outside the type, and some are no symbols.
		for _, member := range g.Members(above.Symbol) {
			names = append(names, g.Name(member))
		}
		for _, part := range above.Parts {
			f := g.File(part.File)
			for _, d := range f.Children(part.Decl) {
				names = append(names, f.Name(d.Name))
			}
		}
	}
	return names
}

// IsDeclared reports whether anything has a name, be it only a field that is assigned or a key. An import does not count.
func (g *Graph) IsDeclared(text string) bool {
	return slices.ContainsFunc(g.Families, func(fam *resolve.Family) bool {
		return slices.ContainsFunc(g.Declarations(fam, fam.Intern(text)), func(s Symbol) bool { return g.Decl(s).Kind != facts.KindAlias })
	})
}

// IsMentioned reports whether any indexed file mentions a name.
func (g *Graph) IsMentioned(text string) bool {
	return slices.ContainsFunc(g.Families, func(fam *resolve.Family) bool { return len(g.Mentioning(fam, fam.Intern(text))) > 0 })
}
