package resolve

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// fitness says how well an argument suits a parameter.
type fitness uint8

const (
	fitNever fitness = iota
	// fitLoosely needs a conversion that we know nothing of.
	fitLoosely
	fitPerhaps
	// fitConverted is certain, but by a conversion that is tried only when nothing else fits.
	fitConverted
	fitSurely
	// fitExactly is the parameter's very type, so no other can be nearer.
	fitExactly
)

// fit is sure only of what holds for every alternative of the argument.
func (g *Graph) fit(fam *Family, param, arg *Value) fitness {
	if param == Nothing {
		return fitPerhaps
	}
	if arg == Nothing {
		if param.Name != nil && fam.Has(lang.TypedOverloads) && !fam.Accepts(param.Name.Text, "") {
			return fitNever
		}
		return fitPerhaps
	}
	worst, best := fitExactly, fitNever
	for _, a := range arg.Parts() {
		one := fitNever
		for _, p := range param.Parts() {
			one = max(one, g.fitOne(fam, p, a))
		}
		worst, best = min(worst, one), max(best, one)
	}
	return max(worst, min(best, fitPerhaps))
}

// isTop reports whether a value is declared as the type that any value has.
func (v *Value) isTop() bool { return v.Kind == KindUnknown && v.Name != nil }

func (g *Graph) fitOne(fam *Family, p, a *Value) fitness {
	switch {
	case p.Kind == KindTypeParam:
		return g.fitTypeParam(fam, p, a)
	case a.Kind == kindClosure || a.Kind == KindFunction:
		return g.fitFunction(fam, p, a)
	case p.isTop():
		return fam.byConversion(p.Name, a.Name)
	case a.Kind == KindTypeParam:
		if bound := g.bound(a); bound != unknown {
			return min(g.fit(fam, p, bound), fitSurely)
		}
		return fitLoosely
	case p.Kind == KindUnknown:
		return fitPerhaps
	case a.isTop() && fam.Has(lang.TypedOverloads) && !fam.Accepts(p.typeName(), a.Name.Text):
		return fitNever
	case p.Type != a.Type && (g.declaresConversion(fam, p.Type, p) || g.declaresConversion(fam, a.Type, p)):
		return fitPerhaps
	case p.Kind == kindClosure && g.isNoFunction(fam, p, a):
		return fitNever
	case a.Kind == kindOutsideInstance && p.Kind == KindInstance && a.Name != nil:
		return fitNever
	case a.Kind == kindOutsideInstance && p.IsOutside():
		return g.fitOutside(fam, p, a)
	case a.Kind != KindInstance:
		return fitPerhaps
	case p.Kind == KindInstance && p.Type == a.Type:
		return fitExactly
	case p.Kind == KindInstance && g.Inherits(a.Type, p.Type):
		return fitSurely
	case p.Kind == KindInstance && !slices.Contains(g.OutsideBases(a.Type), unknown):
		return fitNever
	case p.IsOutside() && p.Name != nil:
		return g.fitInherited(fam, p, a)
	}
	return fitLoosely
}

// boxed is a value as generic code holds it.
func (fam *Family) boxed(v *Value) *Value {
	if fam.Boxed == nil {
		return v
	}
	return v.each(func(part *Value) *Value {
		if part.Kind != kindOutsideInstance || part.Name == nil || fam.Boxed(part.Name.Text) == part.Name.Text {
			return part
		}
		return builtin(fam.Intern(fam.Boxed(part.Name.Text)))
	})
}

// declaresConversion reports whether a type has an operator that may turn an argument into what a parameter takes.
func (g *Graph) declaresConversion(fam *Family, t *Type, param *Value) bool {
	if t == nil || fam.ConversionPrefix == "" {
		return false
	}
	// What it converts to may be widened in turn, so any outside type may be reached.
	return slices.ContainsFunc(g.Ancestry(t), func(above *Type) bool {
		return slices.ContainsFunc(g.Members(above.Symbol), func(m Symbol) bool {
			target, ok := strings.CutPrefix(g.Name(m), fam.ConversionPrefix)
			return ok && (strings.Contains(target, param.typeName()) || param.Type == nil && lang.IsWord(target) && target != above.Name)
		})
	})
}

func (v *Value) typeName() string {
	switch {
	case v.Type != nil:
		return v.Type.Name
	case v.Name != nil:
		return v.Name.Text
	}
	return ""
}

// fitTypeParam is sure only of a function's own parameter, which the argument decides.
func (g *Graph) fitTypeParam(fam *Family, p, a *Value) fitness {
	if a.Kind == KindTypeParam && a.Symbol == p.Symbol {
		return fitSurely
	}
	fit, f := fitSurely, g.File(p.Symbol.File)
	if g.Decl(p.Symbol).Value != 0 {
		// The bound's arguments are left out, since they may hold the parameter itself.
		fit = min(fit, g.fit(fam, g.bound(p).each(func(v *Value) *Value { return v.withArgs(nil) }), a))
	} else if len(fam.Tops) > 0 {
		fit = fam.byConversion(fam.Intern(fam.Tops[0]), a.Name)
	}
	if !f.Decls[g.Decl(p.Symbol).Parent].Kind.IsFunction() {
		return min(fit, fitPerhaps)
	}
	return fit
}

func (fam *Family) byConversion(param, arg *Name) fitness {
	if arg != nil && fam.Has(lang.KnownConversions) && fam.Converts(param.Text, arg.Text) {
		return fitConverted
	}
	return fitSurely
}

func (g *Graph) fitFunction(fam *Family, p, a *Value) fitness {
	if fam.Has(lang.KnownConversions) && p.Type != nil && g.Decl(p.Type.Symbol).Kind == facts.KindClass {
		return fitNever // Even one that can be called, or that leaves one method open.
	}
	given, _ := g.signatureOf(fam, a, 0)
	wanted, callable := g.signatureOf(fam, p, len(given.params))
	switch {
	case callable && a.Kind == KindFunction, p.Kind == KindUnknown:
		return fitPerhaps
	case callable && given.Takes(Arguments{List: make([]facts.Operand, len(wanted.params))}):
		return fitSurely
	case !fam.Has(lang.TypedOverloads) && (callable || !p.IsOutside()):
		return fitLoosely
	case callable, p.Type != nil && !g.mayBeFunctional(p.Type), fam.Has(lang.TypedOverloads) && !fam.Accepts(p.typeName(), "Function"):
		return fitNever
	}
	return fitPerhaps
}

// isNoFunction reports whether an argument surely cannot go to a parameter of a function type.
func (g *Graph) isNoFunction(fam *Family, p, a *Value) bool {
	switch {
	case !fam.Has(lang.KnownConversions) || g.File(p.Symbol.File).IsPrelude(): // The prelude's function types stand for interfaces too.
		return false
	case a.Kind == KindInstance:
		return g.Decl(a.Type.Symbol).Kind != facts.KindType && !slices.ContainsFunc(g.OutsideBases(a.Type), func(base *Value) bool {
			return base.Name == nil || fam.Accepts(unheardOf, base.Name.Text)
		})
	}
	return a.Kind == kindOutsideInstance && a.Name != nil && !fam.Accepts(unheardOf, a.Name.Text)
}

// differAsFunctions tells a function type from what is none, and from one with another number of parameters.
func (g *Graph) differAsFunctions(fam *Family, a, b *Value) bool {
	if a.Kind != kindClosure {
		a, b = b, a
	}
	switch {
	case a.Kind != kindClosure || !fam.Has(lang.KnownConversions):
		return false
	case b.Kind == kindClosure:
		return g.File(a.Symbol.File).Exprs[a.closure].List.Len != g.File(b.Symbol.File).Exprs[b.closure].List.Len
	}
	return g.isNoFunction(fam, a, b)
}

// mayBeFunctional reports whether a lambda may implement a type: an interface that leaves one method open.
func (g *Graph) mayBeFunctional(t *Type) bool {
	if !g.IsInterface(t) {
		return false
	}
	var own []*Name
	for _, s := range g.Requirements(t) {
		if n := g.NameOf(s); g.OwnerType(s) == t && !g.EveryValueHas(n) {
			own = AppendNew(own, n)
		}
	}
	return len(own) < 2
}

func (g *Graph) fitOutside(fam *Family, p, a *Value) fitness {
	switch {
	case p.Name == nil || a.Name == nil:
		return fitPerhaps
	case p.Name == a.Name && len(p.Args) == 1 && len(a.Args) == 1 && g.fit(fam, p.Args[0], a.Args[0]) == fitNever:
		// The parameter may be contravariant.
		return min(g.fit(fam, a.Args[0], p.Args[0]), fitPerhaps)
	case p.Name == a.Name && len(p.Args) == 0:
		return fitExactly
	case p.Name == a.Name:
		return fitSurely
	case fam.Has(lang.TypedOverloads) && !fam.Accepts(p.Name.Text, a.Name.Text):
		return fitNever
	case g.asAncestor(a, p) != nil:
		return fitSurely
	case !fam.Has(lang.TypedOverloads):
		return fitLoosely
	case !fam.Accepts(unheardOf, a.Name.Text):
		return fam.byConversion(p.Name, a.Name)
	}
	return fitPerhaps
}

// unheardOf is the name of no type. Accepts refuses it only for an argument whose supertypes it knows in full.
const unheardOf = "?"

// fitInherited judges an instance of ours by its outside bases.
func (g *Graph) fitInherited(fam *Family, p, a *Value) fitness {
	if g.asAncestor(a, p) != nil {
		return fitSurely
	}
	if !fam.Has(lang.TypedOverloads) {
		return fitLoosely
	}
	if fam.Has(lang.ExactGenerics) && p.isNamed(fam.InertBases) {
		return fitPerhaps // A type may have these without saying so, as a record has IEquatable.
	}
	best := fitNever
	for _, above := range g.Ancestry(a.Type) {
		for _, base := range g.Bases(above) {
			if base.Type == nil {
				best = max(best, min(g.fitOutside(fam, p, base), fitSurely))
			}
		}
	}
	return best
}
