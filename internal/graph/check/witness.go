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
	if ref.Standing != Broken || !hasOne || !isMiss && !isMisfit {
		return
	}
	id, _ := f.Mentioned(site)
	for f.Exprs[id].Op == facts.OpApply {
		id = f.Exprs[id].X
	}
	miss := g.missOf(ref, f.Symbol(site.Owner))
	miss.Expr = &f.Exprs[id]
	var types []*resolve.Type
	for _, receiver := range b.Lacking {
		if holder := g.MemberHolder(receiver); holder != nil {
			types = append(types, g.Ancestry(holder)...)
		}
	}
	var searched []int32
	switch {
	case isMisfit:
		miss.Callees = g.placesOf(ref.Bound)
	case miss.Expr.Op != facts.OpMember:
		searched = g.withOpened([]int32{f.Index})
	case len(types) > 0:
		for _, t := range types {
			miss.Types = append(miss.Types, g.placesOf(g.AllParts(t))...)
		}
	default:
		receiver := g.Eval(f, miss.Expr.X)
		if receiver.Module == nil {
			ref.Standing = Unbound
			return
		}
		miss.Module, searched = &receiver.Module.Module, g.withOpened(receiver.Module.Indexed)
	}
	for _, file := range searched {
		miss.Scopes = append(miss.Scopes, g.placeOf(Symbol{File: file}))
	}
	miss.IsSlip = func() bool { return g.hasNearMiss(ref.Key, types, searched) && g.isUnheardOf(f.Interned(site.Name), site.Use) }
	if !witness.Confirms(miss) {
		ref.Standing = Unbound
	}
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

// withOpened adds to some files those whose names they bring into scope, by a wildcard or by inclusion.
func (g *Graph) withOpened(start []int32) (files []int32) {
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
		for _, o := range f.Opens {
			for _, opened := range g.Eval(f, o.Target).Parts() {
				if opened.Kind == resolve.KindModule && !opened.Module.Shared {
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

// isUnheardOf reports whether a name is written only where it is used in one way. A macro's argument or a build file could declare it.
func (g *Graph) isUnheardOf(n *resolve.Name, use facts.Use) bool {
	isOtherUse := func(site facts.Site) bool { return site.Use != use }
	return len(g.Declarations(n.Family, n)) == 0 && !g.IsInOtherFiles(n) &&
		!slices.ContainsFunc(g.LoadAll(g.Mentioning(n.Family, n)), func(f *resolve.File) bool {
			return slices.ContainsFunc(f.SitesOf(n), isOtherUse)
		})
}
