package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// mayBeRefused reports whether a compiler may turn an overload down for what no proof follows: access, ref, and type arguments.
func (g *Graph) mayBeRefused(o *Overload, args Arguments) bool {
	d := g.Decl(o.Symbol)
	isRestricted := d.Flags.Has(facts.Protected) || !d.Flags.Has(facts.Exported|facts.Private)
	holdsTypeParam := func(v *Value) bool { return slices.ContainsFunc(v.Args, func(arg *Value) bool { return arg.generic }) }
	isReference := func(operand facts.Operand) bool { return operand.Flags.Has(facts.ByReference) }
	return isRestricted && o.Symbol.File != args.File.Index || g.Arity(o.Symbol) > 0 || slices.ContainsFunc(o.params, holdsTypeParam) ||
		slices.ContainsFunc(args.List, isReference) || slices.ContainsFunc(g.Declared(o.Symbol).params, isReference)
}

// overriddenInSight lists what a protected override replaces. Code in a base class cannot see the override, and so names its own member.
func (g *Graph) overriddenInSight(targets []Target) (above []Target) {
	for _, t := range targets {
		const both = facts.Protected | facts.Overrides
		if g.Decl(t.Symbol).Flags&both != both || t.Receiver == nil || t.Receiver.Self || t.Receiver.Type == nil {
			continue
		}
		for _, ancestor := range g.Ancestry(t.Receiver.Type) {
			for _, m := range g.ownMembers(ancestor, g.NameOf(t.Symbol), facts.WantAny) {
				if m.Symbol != t.Symbol && g.SameParameters(m.Symbol, t.Symbol) {
					above = append(above, Target{Symbol: m.Symbol})
				}
			}
		}
	}
	return above
}

// IsLikeliestOverload reports whether a call of a library's method probably runs s, of the members of its name that s stands among.
func (g *Graph) IsLikeliestOverload(s Symbol, args Arguments) bool {
	own, fits := g.Applicable(Target{Symbol: s}, args)
	if !fits || args.File.Family.Widens == nil {
		return fits
	}
	var rivals []Overload
	for _, m := range g.ownMembers(g.OwnerType(s), g.NameOf(s), facts.WantFunction) {
		if o, fits := g.Applicable(Target{Symbol: m.Symbol}, args); fits && g.isExplicit(m) == g.isExplicit(Member{Symbol: s}) {
			rivals = append(rivals, o)
		}
	}
	return g.graded(&own, args).worst() != fitNever && !slices.Contains(g.outranked(rivals, args), own.Target)
}
