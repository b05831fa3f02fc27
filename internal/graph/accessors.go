package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// otherNames lists the names that another language of the family has for a member. There are none unless the tree mixes languages.
func (g *Graph) otherNames(n *name) []*name {
	fam := n.family
	if fam.OtherNames == nil {
		return nil
	}
	if fam.mixed == nil {
		var languages []*lang.Language
		for _, index := range fam.members {
			if summary := g.summary(index); summary.Package != "" || summary.Symbols > 0 {
				languages = appendNew(languages, g.tree.Files[index].Language)
			}
		}
		fam.mixed = new(len(languages) > 1)
	}
	var names []*name
	if *fam.mixed {
		for _, text := range fam.OtherNames(n.text) {
			names = append(names, fam.name(text))
		}
	}
	return names
}

// isMethod reports whether a declaration is used by a call: an accessor is not, a record's component is.
func isMethod(d *facts.Decl) bool {
	return d.Kind.IsFunction() && !d.Flags.Has(facts.Getter|facts.Setter) || d.Kind == facts.KindField && d.Flags.Has(facts.Getter)
}

// crosses reports whether a mention can mean d under another name: a property an accessor method, or a method a property.
func crosses(want facts.Want, d *facts.Decl) bool {
	if want == facts.WantProperty {
		return d.Kind == facts.KindMethod && isMethod(d) && d.Params.Len < 2 && !d.Flags.Has(facts.Static)
	}
	return want == facts.WantFunction && !isMethod(d) && !d.Kind.HasMembers() && d.Kind != facts.KindAlias && !d.Flags.Has(facts.Private)
}

// mayCross reports whether any mention can mean d under another name.
func mayCross(d *facts.Decl) bool {
	return crosses(facts.WantProperty, d) || crosses(facts.WantFunction, d)
}

// bindCrossed adds the members of t that another language calls n, and reports whether there are any.
func (g *Graph) bindCrossed(b *binding, t *typeInfo, receiver *value, n *name, want facts.Want) (found bool) {
	if want != facts.WantProperty && want != facts.WantFunction {
		return false
	}
	wanted := facts.WantFunction + facts.WantProperty - want
	for _, other := range g.otherNames(n) {
		for _, m := range g.typeMember(t, other, wanted).members {
			if crosses(want, g.Decl(m.symbol)) {
				b.add(target{symbol: m.symbol, receiver: receiver, inherited: m.inherited, crossed: true})
				found = true
			}
		}
	}
	return found
}

// bindCrossedInModule is bindCrossed for the top level of a namespace.
func (g *Graph) bindCrossedInModule(b *binding, m *module, n *name, want facts.Want) (found bool) {
	for _, other := range g.otherNames(n) {
		for _, t := range g.moduleMember(m, other, facts.WantProperty).targets {
			if t.crossed = crosses(want, g.Decl(t.symbol)); t.crossed {
				b.add(t)
				found = true
			}
		}
	}
	return found
}

// hidesAccessors reports whether the members found under a property's name are all that it can mean.
func (g *Graph) hidesAccessors(from *file, members []member) bool {
	return slices.ContainsFunc(members, func(m member) bool {
		return from != nil && from.index == m.symbol.File || g.Decl(m.symbol).Flags.Has(facts.Exported)
	})
}

// crossedUse is effectiveUse for a site that means d under another name.
func (f *file) crossedUse(site *facts.Site, d *facts.Decl) (facts.Use, bool) {
	_, call := f.mentioned(site)
	writes := site.Use == facts.UseWrite || !isMethod(d) && call != nil && call.List.Len > 0
	switch {
	case site.Use >= facts.UseType || !isMethod(d) && call == nil:
		return site.Use, true
	case d.Kind.HoldsValue() && writes:
		return facts.UseWrite, true
	case d.Kind.HoldsValue():
		return facts.UseValue, true
	}
	return facts.UseCall, d.Receiver != 0 || writes == (d.Params.Len > 0)
}

// useOf is what a mention does to s.
func (g *Graph) useOf(m mention, use facts.Use, s Symbol) (facts.Use, bool) {
	from, d := g.file(m.from.File), g.Decl(s)
	if id, _ := from.mentioned(m.site); from.family.OtherNames != nil && crosses(from.Exprs[id].Want, d) {
		return from.crossedUse(m.site, d)
	}
	return effectiveUse(d, use)
}
