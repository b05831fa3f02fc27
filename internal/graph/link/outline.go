package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// chooseInOutline narrows what a name may mean in a family that is read in outline, and says whether the rest is a guess.
func (g *Graph) chooseInOutline(r *Resolved, f *resolve.File, id facts.ExprID, targets []resolve.Target) ([]resolve.Target, bool) {
	files, isGuess := g.Tree().Files, false
	isTestDouble := func(t resolve.Target) bool { return files[t.Symbol.File].Test && !files[f.Index].Test }
	chosen := slices.DeleteFunc(slices.Clone(targets), isTestDouble)
	if f.Exprs[id].Op == facts.OpName && f.Family.Has(lang.ImportsRun) {
		isFar := func(t resolve.Target) bool { return t.Symbol.File != f.Index && !g.imports(f, t.Symbol.File) }
		if near := slices.DeleteFunc(slices.Clone(chosen), isFar); len(near) > 0 {
			chosen = near
		} else {
			isGuess = true
		}
	}
	if len(chosen) == 0 && r.Gaps == 0 {
		r.Gaps = resolve.GapUnlikely
	}
	functions := g.countDistinct(chosen)
	r.undecided = functions > maxGuesses
	return chosen, isGuess || functions > 1
}

// countDistinct counts as one the declarations of an owner that have the same parameters, such as the clauses of a function.
func (g *Graph) countDistinct(targets []resolve.Target) int {
	type identity struct {
		owner      Symbol
		parameters facts.NameID
	}
	distinct := map[identity]bool{}
	for _, t := range targets {
		d := g.Decl(t.Symbol)
		distinct[identity{Symbol{File: t.Symbol.File, Decl: d.Parent}, d.Overload}] = true
	}
	return len(distinct)
}

func (g *Graph) imports(f *resolve.File, file int32) bool {
	return slices.ContainsFunc(f.Imports, func(imported facts.Import) bool {
		return imported.Flags&facts.Computed == 0 && slices.Contains(g.ResolveFrom(f, imported.Spec).Indexed, file)
	})
}

// addOutlined leaves open every mention of a symbol's name, since no type rules one out.
func (g *Graph) addOutlined(in *Incoming, links *NameLinks, n *resolve.Name, s Symbol) {
	unresolved := []*Mentions{&links.Untyped, &links.Unbound}
	if g.mayBeGuessed(n, s) {
		in.guessed = append(in.guessed, unresolved...)
	} else {
		in.open = append(in.open, unresolved...)
	}
	in.open = append(in.open, &links.Unlikely, &links.foreign, &links.settled)
}

// linkedSites are the sites that are bound to a symbol in outline, or dispatched to it. Its open groups hold them too.
func (g *Graph) linkedSites(s Symbol) map[*facts.Site]bool {
	linked := map[*facts.Site]bool{}
	if in := g.AllIncoming(s); g.Tree().Files[s.File].Has(lang.Outline) {
		for _, group := range slices.Concat(in.Bound, in.Dispatched) {
			for _, m := range group.List {
				linked[m.Site] = true
			}
		}
	}
	return linked
}
