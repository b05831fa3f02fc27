package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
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
func (g *Graph) fit(fam *family, param, arg *value) fitness {
	if param == nothing {
		return fitPerhaps
	}
	if arg == nothing {
		if param.name != nil && fam.Accepts != nil && !fam.Accepts(param.name.text, "") {
			return fitNever
		}
		return fitPerhaps
	}
	worst, best := fitExactly, fitNever
	for _, a := range arg.parts() {
		one := fitNever
		for _, p := range param.parts() {
			one = max(one, g.fitOne(fam, p, a))
		}
		worst, best = min(worst, one), max(best, one)
	}
	return max(worst, min(best, fitPerhaps))
}

// isTop reports whether a value is declared as the type that any value has.
func (v *value) isTop() bool { return v.kind == kindUnknown && v.name != nil }

func (g *Graph) fitOne(fam *family, p, a *value) fitness {
	switch {
	case p.kind == kindTypeParam:
		return g.fitTypeParam(fam, p, a)
	case a.kind == kindClosure || a.kind == kindFunction:
		return g.fitFunction(fam, p, a)
	case p.isTop():
		return fam.byConversion(p.name, a.name)
	case a.kind == kindTypeParam:
		if bound := g.bound(a); bound != unknown {
			return min(g.fit(fam, p, bound), fitSurely)
		}
		return fitLoosely
	case p.kind == kindUnknown:
		return fitPerhaps
	case a.isTop() && fam.Accepts != nil && !fam.Accepts(p.typeName(), a.name.text):
		return fitNever
	case a.kind == kindOutsideInstance && p.kind == kindInstance && a.name != nil:
		return fitNever
	case a.kind == kindOutsideInstance && p.isOutside():
		return g.fitOutside(fam, p, a)
	case a.kind != kindInstance:
		return fitPerhaps
	case p.kind == kindInstance && p.typ == a.typ:
		return fitExactly
	case p.kind == kindInstance && g.inherits(a.typ, p.typ):
		return fitSurely
	case p.kind == kindInstance && !slices.Contains(g.outsideBases(a.typ), unknown):
		return fitNever
	case p.isOutside() && p.name != nil:
		return g.fitInherited(fam, p, a)
	}
	return fitLoosely
}

func (v *value) typeName() string {
	switch {
	case v.typ != nil:
		return v.typ.name
	case v.name != nil:
		return v.name.text
	}
	return ""
}

// fitTypeParam is sure only of a function's own parameter, which the argument decides.
func (g *Graph) fitTypeParam(fam *family, p, a *value) fitness {
	if a.kind == kindTypeParam && a.symbol == p.symbol {
		return fitSurely
	}
	fit, f := fitSurely, g.file(p.symbol.File)
	if g.Decl(p.symbol).Value != 0 {
		// The bound's arguments are left out, since they may hold the parameter itself.
		fit = min(fit, g.fit(fam, g.bound(p).each(func(v *value) *value { return v.withArgs(nil) }), a))
	} else if len(fam.Tops) > 0 {
		fit = fam.byConversion(fam.name(fam.Tops[0]), a.name)
	}
	if !f.Decls[g.Decl(p.symbol).Parent].Kind.IsFunction() {
		return min(fit, fitPerhaps)
	}
	return fit
}

func (fam *family) byConversion(param, arg *name) fitness {
	if arg != nil && fam.Converts != nil && fam.Converts(param.text, arg.text) {
		return fitConverted
	}
	return fitSurely
}

func (g *Graph) fitFunction(fam *family, p, a *value) fitness {
	given, _ := g.signatureOf(fam, a, 0)
	wanted, callable := g.signatureOf(fam, p, len(given.params))
	switch {
	case callable && a.kind == kindFunction, p.kind == kindUnknown:
		return fitPerhaps
	case callable && given.takes(arguments{list: make([]facts.Operand, len(wanted.params))}):
		return fitSurely
	case fam.Accepts == nil && (callable || !p.isOutside()):
		return fitLoosely
	case callable, p.typ != nil && !g.isInterface(p.typ), fam.Accepts != nil && !fam.Accepts(p.typeName(), "Function"):
		return fitNever
	}
	return fitPerhaps
}

func (g *Graph) fitOutside(fam *family, p, a *value) fitness {
	switch {
	case p.name == nil || a.name == nil:
		return fitPerhaps
	case p.name == a.name && len(p.args) == 1 && len(a.args) == 1 && g.fit(fam, p.args[0], a.args[0]) == fitNever:
		// The parameter may be contravariant.
		return min(g.fit(fam, a.args[0], p.args[0]), fitPerhaps)
	case p.name == a.name && len(p.args) == 0:
		return fitExactly
	case p.name == a.name:
		return fitSurely
	case fam.Accepts != nil && !fam.Accepts(p.name.text, a.name.text):
		return fitNever
	case g.asAncestor(a, p) != nil:
		return fitSurely
	case fam.Accepts == nil:
		return fitLoosely
	case !fam.Accepts(unheardOf, a.name.text):
		return fam.byConversion(p.name, a.name)
	}
	return fitPerhaps
}

// unheardOf is the name of no type. Accepts refuses it only for an argument whose supertypes it knows in full.
const unheardOf = "?"

// fitInherited judges an instance of ours by its outside bases.
func (g *Graph) fitInherited(fam *family, p, a *value) fitness {
	if g.asAncestor(a, p) != nil {
		return fitSurely
	}
	if fam.Accepts == nil {
		return fitLoosely
	}
	best := fitNever
	for _, above := range g.ancestry(a.typ) {
		for _, base := range g.bases(above) {
			if base.typ == nil {
				best = max(best, min(g.fitOutside(fam, p, base), fitSurely))
			}
		}
	}
	return best
}
