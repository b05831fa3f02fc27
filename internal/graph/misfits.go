package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Misfits lists the calls that are certainly bound to s and that neither it nor an overload of it can take.
func (g *Graph) Misfits(s Symbol) []Use {
	fam, d := g.file(s.File).family, g.Decl(s)
	if d.Kind == facts.KindClass {
		// A generated constructor is no symbol, so its class answers for it.
		for _, constructor := range g.constructors(g.typeInfo(s)) {
			if g.Decl(constructor).Flags.Has(facts.Hidden) {
				return g.Misfits(constructor)
			}
		}
	}
	if !d.Kind.IsFunction() || !fam.Has(lang.StrictArity) || d.Flags.Has(facts.Wrapped|facts.Getter|facts.Setter) {
		return nil
	}
	var misfits []Use
	var r resolved
	for _, group := range g.incomingOf(s).bound {
		for _, m := range group.list {
			f := g.file(m.from.File)
			_, call := f.mentioned(m.site)
			if call == nil || m.weak && !fam.Has(lang.Overloads) {
				continue
			}
			g.resolveSite(&r, f, m.site)
			if r.gaps == 0 && g.isPlainCall(&r, fam) && !g.anyTakes(&r, g.argumentsOf(f, call), g.nameOf(s)) {
				misfits = append(misfits, Use{m.from, m.line(), m.use, answer.Direct})
			}
		}
	}
	return misfits
}

// isPlainCall rules out calls whose arguments may not be the parameters: through a variable,
// or of a method through its type, where the receiver comes first.
func (g *Graph) isPlainCall(r *resolved, fam *family) bool {
	return r.binding.rest == nil && !slices.ContainsFunc(r.binding.targets, func(t target) bool {
		d := g.Decl(t.symbol)
		unbound := t.receiver != nil && t.receiver.kind == kindType && d.Kind.IsFunction() && !d.Flags.Has(facts.Static)
		inherits := fam.Has(lang.Overloads) && t.receiver != nil && t.receiver.typ != nil && len(g.outsideBases(t.receiver.typ)) > 0
		return d.Kind.HoldsValue() || d.Flags.Has(facts.Wrapped) || d.Flags.Has(facts.Extension) && t.receiver == nil || unbound || inherits || t.weak
	})
}

func (g *Graph) anyTakes(r *resolved, args arguments, n *name) bool {
	var candidates []Symbol
	for _, to := range r.bound {
		candidates = append(candidates, to.symbol)
	}
	if n.family.Has(lang.Preprocessed) && len(n.family.spaces) > 1 {
		// A macro may hide that two namespaces are one.
		candidates = append(candidates, slices.DeleteFunc(g.declarations(n.family, n), g.isMember)...)
	}
	for _, key := range r.virtual {
		if n.family.Has(lang.Untyped) {
			candidates = append(candidates, g.implementations(key, n)...)
		}
	}
	return slices.ContainsFunc(candidates, func(s Symbol) bool {
		if n.family.Converts != nil && g.Decl(s).Kind.IsFunction() && g.Decl(s).Receiver == 0 {
			// Its conversions are known, so types can rule a call out.
			_, fits := g.applicable(target{symbol: s}, args)
			return fits
		}
		return g.Decl(s).Kind.IsFunction() && g.declared(s).takes(args)
	})
}
