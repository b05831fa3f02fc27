package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// BasesThatMayHave is OutsideBases, without those of the platform that are known to lack a member.
func (g *Graph) BasesThatMayHave(t *Type, n *Name, want facts.Want) []*Value {
	if n.Family.BaseLacks == nil {
		return g.OutsideBases(t)
	}
	var bases []*Value
	// Where an interface has no code, a class that can be made declares all the methods that its interfaces promise.
	onlyCode := want == facts.WantFunction && n.Family.Has(lang.Untyped) && g.Decl(t.Symbol).Contract.Has(facts.Concrete)
	for _, a := range g.Ancestry(t) {
		for _, base := range g.Bases(a) {
			if !onlyCode || !g.IsInterface(a) && !g.isPromised(a, base) {
				bases = append(bases, base)
			}
		}
	}
	if t.isTooDeep {
		bases = append(bases, unknown)
	}
	return slices.DeleteFunc(bases, func(base *Value) bool { return !base.MayHave(n, want) })
}

func (g *Graph) isPromised(t *Type, base *Value) bool {
	f := g.File(t.Symbol.File)
	return base.IsOutside() && slices.ContainsFunc(f.Operands(g.Decl(t.Symbol).Bases), func(written facts.Operand) bool {
		return written.Flags.Has(facts.Promised) && g.Eval(f, written.Expr).Path == base.Path
	})
}

// MayHave reports whether a base is outside the repository, and may have a member.
func (v *Value) MayHave(n *Name, want facts.Want) bool {
	fam := n.Family
	switch {
	case v.Type != nil:
		return false
	case fam.BaseLacks == nil:
		return !v.isNamed(fam.InertBases)
	}
	return v.Name == nil || !fam.BaseLacks(v.Path, n.Text, want)
}

// mayBeType goes by how a name is used, and by the custom that a type starts with a capital.
func mayBeType(n *Name, want facts.Want) bool {
	return want == facts.WantType || want != facts.WantFunction && want != facts.WantNoType && startsUpper(n)
}

// mayComeFromAbove reports whether super may have a member that no base declares. It may unless the platform's bases are known.
func mayComeFromAbove(receiver *Value, n *Name) bool {
	return receiver.Super && (n.Family.BaseLacks == nil || n.Text == n.Family.Constructor && !n.Family.Has(lang.Untyped))
}
