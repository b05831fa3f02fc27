package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// An inference asks whether one choice of a function's type parameters suits all that it is given.
// Variance is not known, so its answer is a sign and no proof.
type inference struct {
	g      *Graph
	fam    *Family
	params []Symbol
	limits []limit
	// inner is the worst fit of a type argument or a bound, which fit does not look at.
	inner fitness
}

// A limit is a value that a type parameter must take.
type limit struct {
	param Symbol
	value *Value
	// fixed says that the parameter is this very type, as the T of Box<T> is.
	fixed bool
}

// inferred says how well values suit an overload's parameters, as a whole and in their type arguments alone.
func (g *Graph) inferred(o *Overload, given []*Value) (whole, inner fitness) {
	in := inference{g: g, fam: g.File(o.Symbol.File).Family, params: g.typeParams(o.Symbol), inner: fitSurely}
	whole = fitSurely
	for i, wanted := range o.declared[:min(len(o.declared), len(given))] {
		if given[i] != nil {
			whole = min(whole, in.take(wanted, given[i], false, 0))
		}
	}
	for _, fixed := range in.limits {
		for _, other := range in.limits {
			if fixed.fixed && other.param == fixed.param && other.value != fixed.value {
				plain := inference{g: g, fam: in.fam}
				in.inner = min(in.inner, plain.take(fixed.value, other.value, other.fixed, 1))
			}
		}
	}
	return min(whole, in.inner), in.inner
}

// take gives a value to a type. With fixed, both are type arguments.
func (in *inference) take(wanted, given *Value, fixed bool, depth int) fitness {
	fit := fitPerhaps
	switch given = typedParts(given); {
	case depth > maxNesting || in.g.exhausted():
	case wanted.Kind == KindUnknown:
		fit = fitSurely
	case wanted.Kind == KindTypeParam && slices.Contains(in.params, wanted.Symbol):
		in.limits = append(in.limits, limit{wanted.Symbol, given, fixed})
		fit = in.take(in.g.Eval(in.g.File(wanted.Symbol.File), in.g.Decl(wanted.Symbol).Value), given, false, depth+1)
	case wanted == Nothing || given == Nothing:
	case wanted.Kind == kindUnion || given.Kind == kindUnion:
		fit = in.takeAny(wanted, given, fixed, depth)
	default:
		fit = in.takeOne(wanted, given, fixed, depth)
	}
	if depth > 0 {
		in.inner = min(in.inner, fit)
	}
	return fit
}

// typedParts leaves out the alternatives of unknown type, if there are others.
func typedParts(v *Value) *Value {
	isUntyped := func(part *Value) bool { return part.Kind <= KindVague }
	if v.Kind != kindUnion || !slices.ContainsFunc(v.Args, isUntyped) {
		return v
	}
	if typed := anyOf(slices.DeleteFunc(slices.Clone(v.Args), isUntyped)); typed != Nothing {
		return typed
	}
	return v
}

// takeAny goes by the alternatives that fit best.
func (in *inference) takeAny(wanted, given *Value, fixed bool, depth int) fitness {
	best, chosen := fitNever, *in
	for _, w := range wanted.Parts() {
		for _, part := range given.Parts() {
			trial := *in
			trial.limits = slices.Clip(in.limits)
			if fit := trial.take(w, part, fixed, depth); fit > best {
				best, chosen = fit, trial
			}
		}
	}
	*in = chosen
	return best
}

func (in *inference) takeOne(wanted, given *Value, fixed bool, depth int) fitness {
	g := in.g
	switch {
	case wanted.Kind == KindTypeParam:
		return max(min(g.fit(in.fam, wanted, given), fitSurely), fitPerhaps)
	case given.Kind == KindTypeParam && g.Decl(given.Symbol).Value == 0:
		return fitNever
	case given.Kind == KindTypeParam:
		return in.take(wanted, g.Eval(g.File(given.Symbol.File), g.Decl(given.Symbol).Value), fixed, depth+1)
	case wanted.Kind == kindClosure && given.Kind == kindClosure:
		result := g.invoke(in.fam, wanted, Arguments{})
		if result.Type != nil && g.fit(in.fam, result, g.invoke(in.fam, given, Arguments{})) == fitNever {
			return fitNever
		}
	case wanted.Type != nil && given.IsOutside():
		return fitNever
	case wanted.Type != nil && given.Kind == KindVague:
		return fitLoosely
	}
	fit := min(g.fit(in.fam, wanted, given), fitSurely)
	if fit == fitNever && fixed && !given.isTop() && g.fit(in.fam, given, wanted) != fitNever {
		return fitPerhaps // The parameter may be contravariant.
	}
	if fit == fitNever || len(wanted.Args) == 0 {
		return fit
	}
	seen := g.asAncestor(given, wanted)
	if seen == nil && fit == fitPerhaps && given.Kind == kindOutsideInstance && given.Name != nil && len(given.Args) == 0 {
		return fitLoosely // A library's plain type, such as a date, is seldom a container.
	}
	for i := 0; seen != nil && i < len(wanted.Args); i++ {
		// The standard containers are mostly covariant, and a repository's own types mostly invariant.
		fit = min(fit, in.take(wanted.Args[i], seen.arg(i), wanted.Type != nil, depth+1))
	}
	return fit
}

// given lists the values that a call hands to an overload: its arguments, then the receiver that it extends.
func (g *Graph) given(o *Overload, args Arguments) []*Value {
	values := make([]*Value, len(o.declared))
	for i := range values {
		if i >= len(args.List) {
			values[i] = o.Receiver
		} else if !args.List[i].Flags.Has(facts.Spread) {
			values[i] = g.Eval(args.File, args.List[i].Expr)
		}
	}
	return values
}
