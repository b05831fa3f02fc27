package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Code for several platforms declares one thing once for each: Kotlin's expect and actual. Any of them may be the one that is built.

// areVariants reports whether two files spell one function alike, so that neither is a rival of the other.
func (g *Graph) areVariants(a, b Symbol) bool {
	fa, fb, da, db := g.File(a.File), g.File(b.File), g.Decl(a), g.Decl(b)
	return fa != fb && fa.Family.Has(lang.KnownConversions) && fa.Name(da.Overload) == fb.Name(db.Overload) &&
		fa.Name(da.Qualifier) == fb.Name(db.Qualifier) && fa.Package == fb.Package && g.OwnerType(a) == g.OwnerType(b)
}

// mayLackDefaults reports whether a call leaves out an argument that an overload is only supposed to have a default for.
func (g *Graph) mayLackDefaults(o *Overload) bool {
	isUnseen := func(p facts.Operand) bool { return p.Flags.Has(facts.DefaultUnseen) }
	return o.defaults > 0 && slices.ContainsFunc(g.Declared(o.Symbol).params, isUnseen)
}

// HasVariants reports whether a type is declared for several platforms, so that a method may be both overridden and inherited.
func (g *Graph) HasVariants(t *Type) bool {
	return len(t.Parts) > 1 && g.FamilyOfType(t).Has(lang.KnownConversions)
}

// someVariantInherits reports whether a variant of a type lacks the override that the others declare.
func (g *Graph) someVariantInherits(t *Type, own []Member, overrides func(Member) bool) bool {
	return g.HasVariants(t) && slices.ContainsFunc(t.Parts, func(part Symbol) bool {
		return !slices.ContainsFunc(own, func(m Member) bool { return m.Symbol.File == part.File && overrides(m) })
	})
}
