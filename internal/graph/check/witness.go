package check

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// confirmSite takes back the certainty of a fault that the family's witness does not confirm.
func (g *Graph) confirmSite(ref *Reference, f *resolve.File, site *facts.Site, b *resolve.Binding) {
	isMiss := ref.Cause == answer.Undefined && len(ref.Bound) == 0
	isMisfit := ref.Cause == answer.CallMisfit || ref.Cause == answer.ResultMisfit
	witness, hasOne := f.Family.Resolver.(lang.Witness)
	if !hasOne {
		witness, hasOne = f.Family.Witness, f.Family.Witness != nil
	}
	if wary, isWary := witness.(lang.WaryWitness); isWary && (isMiss || isMisfit) {
		g.weighSite(wary, ref, f, site, b)
		return
	}
	if ref.Standing != Broken || !hasOne || !isMiss && !isMisfit {
		return
	}
	if miss, _ := g.missAt(ref, f, site, b); miss == nil || !witness.Confirms(miss) {
		ref.Standing = Unbound
	}
}

// containersLacking is a binding's Containers. Where the graph is not sure of any, the family's witness may be.
func (g *Graph) containersLacking(ref *Reference, f *resolve.File, site *facts.Site, b *resolve.Binding) []string {
	closer, hasOne := f.Family.Resolver.(lang.Closer)
	if len(b.Containers) > 0 || !hasOne || ref.OnUnknown || site.Use == facts.UseText || len(f.Errors) > 0 {
		return b.Containers
	}
	miss, containers := g.missAt(ref, f, site, b)
	if miss == nil || !closer.Lacks(miss) || g.isSpeltApart(f.Interned(site.Name)) {
		return nil
	}
	return containers
}

// isSpeltApart reports whether a name stands where it may be declared unseen: in code that was not understood, or for a macro.
func (g *Graph) isSpeltApart(n *resolve.Name) bool {
	return g.hasSite(n, func(site facts.Site) bool {
		return site.Use >= facts.UseUnread || site.Excuse == facts.Probing && site.Use == facts.UseValue
	})
}

func (g *Graph) hasSite(n *resolve.Name, matches func(facts.Site) bool) bool {
	return slices.ContainsFunc(g.LoadAll(g.Mentioning(n.Family, n)), func(f *resolve.File) bool {
		return slices.ContainsFunc(f.SitesOf(n), matches)
	})
}

// missAt describes a site for a witness, and names what was searched. It is nil for a member of neither a type nor a module of ours.
func (g *Graph) missAt(ref *Reference, f *resolve.File, site *facts.Site, b *resolve.Binding) (miss *lang.Miss, containers []string) {
	id, _ := f.Mentioned(site)
	for f.Exprs[id].Op == facts.OpApply {
		id = f.Exprs[id].X
	}
	miss = g.missOf(ref, f.Symbol(site.Owner))
	if miss.Expr = &f.Exprs[id]; len(ref.Bound) > 0 {
		miss.Callees = g.placesOf(ref.Bound)
		g.describeSite(miss, ref, f, site, nil)
		return miss, nil
	}
	types := g.addTypes(miss, b)
	g.describeSite(miss, ref, f, site, types)
	var searched []int32
	switch {
	case miss.Expr.Op != facts.OpMember:
		miss.Around, miss.Types, searched = miss.Types, nil, g.addScopes(miss, []int32{f.Index})
		containers = append(containers, g.Container(Symbol{File: f.Index}))
	case len(types) == 0:
		receiver := g.Eval(f, miss.Expr.X)
		if receiver.Module == nil {
			return nil, nil
		}
		miss.Module, searched = &receiver.Module.Module, g.addScopes(miss, receiver.Module.Indexed)
		containers = append(containers, receiver.Module.Key)
	}
	for _, t := range types {
		containers = append(containers, g.AsContainer(t.Symbol))
	}
	isOtherUse := func(other facts.Site) bool { return other.Use != site.Use }
	miss.IsSlip = func() bool {
		if miss.Expr.Op != facts.OpMember {
			searched = append(searched, g.sharedScopes(f)...)
		}
		return g.hasNearMiss(ref.Key, types, searched) && miss.IsUnheardOf()
	}
	miss.IsUnheardOf = func() bool {
		// A macro's argument or a build file could declare it.
		n := f.Interned(site.Name)
		return len(g.Declarations(n.Family, n)) == 0 && !g.hasSite(n, isOtherUse) && !g.IsInOtherFiles(n)
	}
	return miss, containers
}

// addTypes tells a miss of the types that lack its name, and returns them.
func (g *Graph) addTypes(miss *lang.Miss, b *resolve.Binding) (types []*resolve.Type) {
	for _, receiver := range b.Lacking {
		holder := g.MemberHolder(receiver)
		if holder == nil {
			miss.OutsideBases = append(miss.OutsideBases, "")
			continue
		}
		types, miss.IsStatic = append(types, g.Ancestry(holder)...), receiver.Kind == resolve.KindType
		for _, base := range g.OutsideBases(holder) {
			miss.OutsideBases = append(miss.OutsideBases, base.Path)
		}
	}
	for _, t := range types {
		miss.Types = append(miss.Types, g.placesOf(g.AllParts(t))...)
	}
	return types
}

// confirmImport is confirmSite for an import.
func (g *Graph) confirmImport(ref *Reference, module *lang.Module) {
	if witness, hasOne := g.FamilyOf[ref.From.File].Resolver.(lang.Witness); hasOne && ref.Standing == Broken {
		miss := g.missOf(ref, ref.From)
		if miss.Module = module; !witness.Confirms(miss) {
			ref.Standing = Unbound
		}
	}
}

func (g *Graph) missOf(ref *Reference, from Symbol) *lang.Miss {
	fam := g.FamilyOf[from.File]
	return &lang.Miss{
		From: g.placeOf(from), Line: ref.Line, Name: ref.Key, Use: ref.Use,
		IsSlip:       func() bool { return false },
		Declarations: func(name string) []lang.Place { return g.placesOf(g.Declarations(fam, fam.Intern(name))) },
	}
}

func (g *Graph) placeOf(s Symbol) lang.Place {
	return lang.Place{Path: g.Path(s), File: g.File(s.File).File, Decl: g.Decl(s)}
}

func (g *Graph) placesOf(symbols []Symbol) (places []lang.Place) {
	for _, s := range symbols {
		if !g.File(s.File).IsPrelude() {
			places = append(places, g.placeOf(s))
		}
	}
	return places
}

// addScopes tells a miss of some files, and of those whose names they bring into scope by a wildcard or by inclusion. It returns them.
func (g *Graph) addScopes(miss *lang.Miss, start []int32) (files []int32) {
	seen := map[int32]bool{}
	add := func(module *resolve.Module) {
		for _, file := range module.Indexed {
			if !seen[file] {
				seen[file], files = true, append(files, file)
			}
		}
	}
	add(&resolve.Module{Indexed: start})
	for next := 0; next < len(files); next++ {
		f := g.File(files[next])
		miss.Scopes = append(miss.Scopes, g.placeOf(f.Symbol(0)))
		for _, o := range f.Opens {
			for _, opened := range g.Eval(f, o.Target).Parts() {
				isOurs := isOwnModule(opened) || opened.Type != nil
				if miss.OpensOutside = miss.OpensOutside || !isOurs; isOwnModule(opened) && !opened.Module.Shared {
					add(opened.Module)
				}
			}
		}
		for i := 0; i < len(f.Imports) && f.Family.Has(lang.TextInclusion); i++ {
			add(g.ResolveFrom(f, f.Imports[i].Spec))
		}
	}
	return files
}

// hasNearMiss reports whether a member of the types, or a name at the top of the files, is nearly name.
func (g *Graph) hasNearMiss(name string, types []*resolve.Type, files []int32) bool {
	for _, t := range types {
		if slices.ContainsFunc(g.Members(t.Symbol), func(member Symbol) bool { return lang.IsNearMiss(g.Name(member), name) }) {
			return true
		}
	}
	return slices.ContainsFunc(g.LoadAll(files), func(f *resolve.File) bool {
		for _, d := range f.Children(0) {
			if lang.IsNearMiss(f.Name(d.Name), name) {
				return true
			}
		}
		return false
	})
}
