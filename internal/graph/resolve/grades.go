package resolve

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// A grader guesses how well arguments suit one function, whose own type parameters become whatever they are given. What it says
// only orders overloads. To it fitLoosely is a conversion that it does not know, and fitPerhaps an argument of unknown type.
type grader struct {
	*Graph
	fam *Family
	own []Symbol
}

func (g grader) isOwn(v *Value) bool {
	return v.Kind == KindTypeParam && slices.Contains(g.own, v.Symbol)
}

// isTyped is false for a value that says nothing of its type, such as the result of a library's call.
func isTyped(v *Value) bool {
	if v.Kind == KindUnknown || v.Kind == kindOutsideInstance {
		return v.Name != nil && v.Name.Text != "dynamic"
	}
	return v.Kind > KindType && v.Kind != KindModule
}

// grade goes by the alternatives of the argument whose type is known, if there are any.
func (g grader) grade(param, arg *Value, depth int) fitness {
	switch {
	case depth > maxNesting || param == Nothing:
		return fitPerhaps
	case arg == Nothing && g.isOwn(param):
		return fitNever // Nothing can be inferred from null.
	case arg == Nothing:
		return fitSurely
	}
	worst, someTyped := fitExactly, slices.ContainsFunc(arg.Parts(), isTyped)
	for _, a := range arg.Parts() {
		if isTyped(a) || !someTyped {
			best := fitNever
			for _, p := range param.Parts() {
				best = max(best, g.gradeOne(p, a, depth))
			}
			worst = min(worst, best)
		}
	}
	return worst
}

func (g grader) gradeOne(p, a *Value, depth int) fitness {
	switch {
	case g.isOwn(p):
		return g.gradeInferred(p, a, depth)
	case p.isTop() && a.isTop():
		return fitExactly
	case a.Kind == kindClosure || a.Kind == KindFunction:
		return g.gradeFunction(p, a, depth)
	case p.isTop():
		return fitSurely
	case !isTyped(p):
		return fitPerhaps
	case !isTyped(a):
		return g.gradeUntyped(p, a)
	case a.Kind == KindTypeParam && p.Kind == KindTypeParam && a.Symbol == p.Symbol:
		return fitExactly
	case p.Kind == KindTypeParam:
		return fitLoosely
	case a.Kind == KindTypeParam && g.bound(a) != unknown:
		best := fitNever
		for _, bound := range g.bound(a).Parts() {
			best = max(best, g.gradeOne(p, bound, depth+1))
		}
		return min(best, fitSurely)
	case a.Kind == KindTypeParam || a.isTop() || p.Kind == kindClosure || (p.Kind == kindTuple) != (a.Kind == kindTuple):
		return fitNever
	case p.Kind == kindTuple:
		return g.gradeArguments(p, a, fitExactly, depth)
	}
	return g.gradeNamed(p, a, depth)
}

func (g grader) gradeInferred(p, a *Value, depth int) fitness {
	if a.Kind == kindClosure || a.Kind == KindFunction {
		return fitLoosely
	}
	for _, bound := range g.bound(p).Parts() {
		if fit := g.gradeOne(bound.withArgs(nil), a, depth+1); bound != unknown && fit < fitSurely && a.Kind != KindTypeParam {
			return fit
		}
	}
	return fitExactly
}

// gradeUntyped takes a static member of a library's type for a value of that type: ConsoleKey.Enter, TimeSpan.Zero.
func (g grader) gradeUntyped(p, a *Value) fitness {
	switch {
	case a.Kind == KindOutside && p.Name != nil && strings.HasSuffix("."+a.Path, "."+p.Name.Text+"."+a.typeName()):
		return fitExactly
	case a.IsOutside() && p.Type != nil && !g.declaresConversion(g.fam, p.Type, p):
		return fitNever
	case a.Kind == KindOutside && a.depth == 1 && p.Kind == kindClosure:
		return fitLoosely
	}
	return fitPerhaps
}

func (g grader) gradeFunction(p, a *Value, depth int) fitness {
	given, _ := g.signatureOf(g.fam, a, 0)
	wanted, isCallable := Signature{}, p.Kind == kindClosure || p.Type != nil && g.Decl(p.Type.Symbol).Kind == facts.KindType
	if isCallable {
		wanted, isCallable = g.signatureOf(g.fam, p, len(given.params))
	}
	switch {
	case !isCallable && p.Type != nil, !isCallable && p.Name != nil && g.gradeOutside(p.Name.Text, "Function") == fitNever:
		return fitNever
	case !isCallable:
		return fitLoosely
	case a.Kind == KindFunction:
		return fitPerhaps // It may be one of several overloads.
	case len(given.params) != len(wanted.params):
		return fitNever
	}
	result, returned := g.invoke(g.fam, p, Arguments{}), g.invoke(g.fam, a, Arguments{})
	switch {
	case result == Nothing && returned == Nothing:
		return fitExactly
	case returned == Nothing:
		return fitLoosely // It may return null.
	case !slices.ContainsFunc(returned.Parts(), isTyped):
		return fitPerhaps
	case result == Nothing:
		return fitSurely
	}
	return g.grade(result, returned, depth+1)
}

// gradeNamed judges two types that have names: ours, or a library's.
func (g grader) gradeNamed(p, a *Value, depth int) fitness {
	if seen := g.asAncestor(a, p); seen == a {
		return g.gradeArguments(p, seen, fitExactly, depth)
	} else if seen != nil {
		return g.gradeArguments(p, seen, fitSurely, depth)
	}
	switch {
	case depth == 0 && g.converts(p, a):
		return fitSurely
	case p.Type != nil:
		return fitNever
	case a.Type == nil:
		return g.gradeOutside(p.typeName(), a.typeName())
	}
	best := fitNever
	for _, above := range g.Ancestry(a.Type) {
		for _, base := range g.Bases(above) {
			if base.Type == nil {
				best = max(best, g.gradeOutside(p.typeName(), base.typeName()))
			}
		}
	}
	return best
}

// converts reports whether either type has an operator that turns the argument into the parameter with no cast.
func (g grader) converts(p, a *Value) bool {
	return slices.ContainsFunc([]*Type{p.Type, a.Type}, func(t *Type) bool {
		return t != nil && g.declaresConversion(g.fam, t, p) && slices.ContainsFunc(g.Ancestry(t), func(above *Type) bool {
			return slices.ContainsFunc(g.Members(above.Symbol), func(m Symbol) bool {
				f, d := g.File(m.File), g.Decl(m)
				if !strings.HasPrefix(g.Name(m), g.fam.ConversionPrefix) || d.Params.Len != 1 {
					return false
				}
				from := f.Operands(d.Params)[0]
				operator := grader{g.Graph, g.fam, g.typeParams(above.Symbol)}
				return !from.Flags.Has(facts.Explicit) && operator.grade(g.Eval(f, from.Expr), a, 1) >= fitSurely &&
					g.grade(p.withArgs(nil), g.Eval(f, d.Value), 1) >= fitSurely
			})
		})
	})
}

func (g grader) gradeOutside(param, arg string) fitness {
	switch widens, isKnown := g.fam.Widens(param, arg); {
	case !isKnown:
		return fitLoosely
	case widens:
		return fitSurely
	}
	return fitNever
}

// gradeArguments lowers the grade of a generic type by what its type arguments say.
func (g grader) gradeArguments(p, a *Value, best fitness, depth int) fitness {
	switch {
	case len(p.Args) > len(a.Args) && a.IsOutside():
		return fitNever
	case len(p.Args) == 0 && len(a.Args) > 0 && p.IsOutside() && a.Args[0] != Nothing:
		return min(best, fitSurely)
	}
	for i, part := range p.Args[:min(len(p.Args), len(a.Args))] {
		fit := g.grade(part, a.Args[i], depth+1)
		if fit == fitPerhaps {
			fit = fitSurely
		}
		best = min(best, fit)
	}
	return best
}

// gradeItems judges a collection literal, which becomes any collection of what it holds.
func (g grader) gradeItems(param *Value, items []*Value) fitness {
	switch {
	case param.Type != nil || !isTyped(param):
		return fitLoosely
	case param.Kind != kindOutsideInstance || len(param.Args) == 0:
		return fitNever
	}
	best := fitSurely
	for _, item := range items {
		if fit := g.grade(param.Args[0], item, 1); fit != fitPerhaps {
			best = min(best, fit)
		}
	}
	return best
}
