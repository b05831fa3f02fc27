package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// explicitContract is the interface through which alone a member is called, or nil: the IShape of `int IShape.Area()`.
func (g *Graph) explicitContract(s Symbol) *Value {
	if !g.isExplicit(Member{Symbol: s}) {
		return nil
	}
	f := g.File(s.File)
	return g.Eval(f, f.Operands(g.Decl(s).Bases)[0].Expr)
}

func (g *Graph) isExplicit(m Member) bool {
	f, d := g.File(m.Symbol.File), g.Decl(m.Symbol)
	return d.Bases.Len == 1 && f.Operands(d.Bases)[0].Flags.Has(facts.Explicit)
}

// mayReplace keeps an explicit implementation from hiding what a class, or another interface, has under its name.
func (g *Graph) mayReplace(explicit, inherited Member) bool {
	return g.IsInterface(inherited.owner) && !g.IsInterface(explicit.owner)
}

// MayImplement is false for a member that its own declaration keeps from the calls behind key.
func (g *Graph) MayImplement(s Symbol, key VirtualKey) bool {
	var called *Type
	if key.Member != (Symbol{}) {
		called = g.OwnerType(key.Member)
	}
	contract := g.explicitContract(s)
	if contract == nil {
		isPublicContract := called != nil && g.IsInterface(called) && !g.Decl(key.Member).Flags.Has(facts.Protected)
		return !isPublicContract || !g.Decl(s).Flags.Has(facts.Protected) || !g.File(s.File).Family.Has(lang.DeclaredAccess)
	}
	return slices.ContainsFunc(contract.Parts(), func(v *Value) bool {
		if v.Type != nil {
			return called == v.Type || called == nil && key.Type != nil
		}
		if v.Name == key.Outside && (len(v.Args) > 0) != (key.Argument != nil) {
			// IEnumerator<T> hides the Current of IEnumerator, but not its MoveNext.
			return len(g.ownMembers(g.OwnerType(s), g.NameOf(s), facts.WantAny)) < 2
		}
		return called == nil || !v.IsOutside() || g.File(key.Member.File).IsPrelude()
	})
}

// IsUnlikelyImplementation reports whether the calls behind key probably run something else than s, a member of owner.
// The type may implement the interface for other type arguments, or with an explicit member in the place of s.
func (g *Graph) IsUnlikelyImplementation(s Symbol, owner *Type, key VirtualKey) bool {
	called := key.Type
	if key.Member != (Symbol{}) {
		called = g.OwnerType(key.Member)
	}
	isCalled := func(v *Value) bool {
		return called != nil && v.Type == called || called == nil && v.Name == key.Outside && (len(v.Args) > 0) == (key.Argument != nil)
	}
	for _, t := range g.Ancestry(owner) {
		bases := slices.DeleteFunc(slices.Clone(g.Bases(t)), func(base *Value) bool { return !isCalled(base) })
		if len(bases) == 0 {
			continue
		}
		takesItsPlace := func(m Member) bool {
			contract := g.explicitContract(m.Symbol)
			return contract != nil && isCalled(contract) && (key.Member == (Symbol{}) || g.SameParameters(key.Member, m.Symbol))
		}
		namesakes := g.ownMembers(t, g.NameOf(s), facts.WantAny)
		isReplaced := len(bases) == 1 && g.explicitContract(s) == nil && slices.ContainsFunc(namesakes, takesItsPlace)
		takesArgument := func(base *Value) bool { return key.Argument == nil || g.areRelated(base.arg(0), key.Argument) }
		return isReplaced || !slices.ContainsFunc(bases, takesArgument)
	}
	return false
}

// areRelated is false for two known types of which neither is the other's ancestor.
func (g *Graph) areRelated(a, b *Value) bool {
	return a.isTop() || b.isTop() || !differ(a, b) || g.asAncestor(a, b) != nil || g.asAncestor(b, a) != nil
}
