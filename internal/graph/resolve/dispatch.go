package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// DispatchKey reports whether another type's member may run in place of the target.
func (g *Graph) DispatchKey(fam *Family, t Target) (VirtualKey, bool) {
	if t.Receiver == nil || t.Receiver.Type == nil || t.Receiver.Super {
		return VirtualKey{}, false
	}
	d, key := g.Decl(t.Symbol), VirtualKey{Type: t.Receiver.Type, Member: t.Symbol}
	if owner := g.OwnerType(t.Symbol); !fam.Has(lang.Virtual) && owner != nil && g.IsInterface(owner) {
		// The receiver may only embed the interface.
		if !g.IsInterface(key.Type) && d.Flags.Has(facts.Abstract) {
			key.Type = owner
		}
		return key, true
	} else if fam.Has(lang.Overloads) && owner != nil && g.IsInterface(owner) && g.delegates(key.Type, owner) {
		key.Type = owner
		return key, true
	}
	static := !t.Receiver.Self && (d.Flags.Has(facts.Static) || t.Receiver.Kind == KindType)
	if fam.Has(lang.Untyped) {
		// A variable may hold any subtype; only a type's own name means that type alone.
		static = t.Receiver == g.node(t.Receiver.Type.Symbol).value
	}
	overridable := d.Kind != facts.KindConstructor && !d.Flags.Has(facts.Final|facts.Private|facts.Extension) && !static && !t.Receiver.exact
	return key, overridable && (d.Kind.IsFunction() || fam.Has(lang.Untyped) || d.Kind == facts.KindField && fam.Has(lang.Overloads)) && fam.Has(lang.Virtual)
}

// delegates reports whether a type, or a subtype, hands the members of an interface on to another of its implementations.
func (g *Graph) delegates(t, contract *Type) bool {
	if result, known := t.delegates[contract]; known || t == contract {
		return result
	}
	forwards := func(t *Type) bool {
		f := g.File(t.Symbol.File)
		return slices.ContainsFunc(f.Operands(g.Decl(t.Symbol).Bases), func(base facts.Operand) bool {
			return base.Flags.Has(facts.Delegated) && slices.ContainsFunc(g.Eval(f, base.Expr).Parts(), func(v *Value) bool {
				return v.Type != nil && g.Inherits(v.Type, contract)
			})
		})
	}
	if t.delegates == nil {
		t.delegates = map[*Type]bool{}
	}
	t.delegates[contract] = slices.ContainsFunc(g.LineOfDescent(t), func(sub *Type) bool {
		return slices.ContainsFunc(g.Ancestry(sub), forwards)
	})
	return t.delegates[contract]
}

// VirtualKey is a receiver's declared type and the member that it has, if any.
type VirtualKey struct {
	Type    *Type
	Outside *Name
	Member  Symbol
	Super   bool
	// Argument is the first type argument of Outside, in a family where that makes it another type: IList<int> and IList.
	Argument *Value
	// Undecided is set if member is one of too many possible overloads.
	Undecided bool
}
