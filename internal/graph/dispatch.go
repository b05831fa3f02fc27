package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// reach says whether the mentions behind a virtualKey can run a member.
type reach uint8

const (
	reachesNever reach = iota
	// reachesPerhaps is a structural match that cannot be confirmed.
	reachesPerhaps
	reachesByDispatch
)

// dispatch judges whether a call on key's receiver can run s, a member of owner.
func (g *Graph) dispatch(key virtualKey, s Symbol, owner *typeInfo) reach {
	fam := g.familyOfType(owner)
	if key.member == s || g.Decl(s).Flags.Has(facts.Private) && key.member != (Symbol{}) {
		return reachesNever
	}
	if key.member != (Symbol{}) && fam.Has(lang.Overloads) && !g.mayOverride(s, owner, key.member) {
		return reachesNever
	}
	structural := key.typ != nil && g.hasFlag(key.typ, facts.Structural)
	if key.typ != nil && (key.super || !structural) && g.inherits(key.typ, owner) {
		return reachesNever
	}
	if key.super && g.inherits(owner, key.typ) {
		return reachesNever
	}
	isReceiver := func(t *typeInfo) bool {
		if key.typ == nil {
			return slices.ContainsFunc(g.outsideBases(t), func(base *value) bool { return base.name == key.outside })
		}
		// A record's fields are mostly data, so shape alone makes no accessor stand behind one.
		declared := !fam.Has(lang.PlainRecords) || key.member != (Symbol{}) && !g.Decl(s).Flags.Has(facts.Getter|facts.Setter)
		return g.inherits(t, key.typ) || structural && declared && g.mayMeet(t, key.typ) && g.satisfies(t, key.typ)
	}
	if isReceiver(owner) {
		return reachesByDispatch
	}
	// A subtype may join the member's type to the receiver's, as a mixin does.
	inheritsMember := func(t *typeInfo) bool {
		return key.super || slices.ContainsFunc(g.typeMember(t, g.nameOf(s), facts.WantAny).members, func(m member) bool { return m.symbol == s })
	}
	for _, sub := range g.lineOfDescent(owner)[1:] {
		if isReceiver(sub) && inheritsMember(sub) {
			return reachesByDispatch
		}
	}
	if structural && fam.Has(lang.Untyped) {
		return reachesPerhaps
	}
	return reachesNever
}

// mayOverride is false for an overload: one whose parameters differ, or that leaves the other in place.
func (g *Graph) mayOverride(s Symbol, owner *typeInfo, other Symbol) bool {
	if !isMethod(g.Decl(s)) || !isMethod(g.Decl(other)) {
		return isMethod(g.Decl(s)) == isMethod(g.Decl(other)) || slices.Contains(g.otherNames(g.nameOf(s)), g.nameOf(other))
	}
	remains := func(m member) bool { return m.symbol == other }
	return g.sameParameters(other, s) && !slices.ContainsFunc(g.typeMember(owner, g.nameOf(other), facts.WantFunction).members, remains)
}

// implementations lists the members that a virtual mention may run in place of its own.
func (g *Graph) implementations(key virtualKey, n *name) []Symbol {
	return slices.DeleteFunc(g.declarations(n.family, n), func(s Symbol) bool {
		owner := g.ownerType(s)
		return g.Decl(s).Flags.Has(facts.Hidden) || owner == nil || g.dispatch(key, s, owner) != reachesByDispatch
	})
}

// dispatchKey reports whether another type's member may run in place of the target.
func (g *Graph) dispatchKey(fam *family, t target) (virtualKey, bool) {
	if t.receiver == nil || t.receiver.typ == nil || t.receiver.super {
		return virtualKey{}, false
	}
	d, key := g.Decl(t.symbol), virtualKey{typ: t.receiver.typ, member: t.symbol}
	if owner := g.ownerType(t.symbol); !fam.Has(lang.Virtual) && owner != nil && g.isInterface(owner) {
		// The receiver may only embed the interface.
		if !g.isInterface(key.typ) && d.Flags.Has(facts.Abstract) {
			key.typ = owner
		}
		return key, true
	} else if fam.Has(lang.Overloads) && owner != nil && g.isInterface(owner) && g.delegates(key.typ, owner) {
		key.typ = owner
		return key, true
	}
	static := !t.receiver.self && (d.Flags.Has(facts.Static) || t.receiver.kind == kindType)
	if fam.Has(lang.Untyped) {
		// A variable may hold any subtype; only a type's own name means that type alone.
		static = t.receiver == g.node(t.receiver.typ.symbol).value
	}
	overridable := d.Kind != facts.KindConstructor && !d.Flags.Has(facts.Final|facts.Private|facts.Extension) && !static && !t.receiver.exact
	return key, overridable && (d.Kind.IsFunction() || fam.Has(lang.Untyped) || d.Kind == facts.KindField && fam.Has(lang.Overloads)) && fam.Has(lang.Virtual)
}

// delegates reports whether a type, or a subtype, hands the members of an interface on to another of its implementations.
func (g *Graph) delegates(t, contract *typeInfo) bool {
	if result, known := t.delegates[contract]; known || t == contract {
		return result
	}
	forwards := func(t *typeInfo) bool {
		f := g.file(t.symbol.File)
		return slices.ContainsFunc(f.Operands(g.Decl(t.symbol).Bases), func(base facts.Operand) bool {
			return base.Flags.Has(facts.Delegated) && slices.ContainsFunc(g.eval(f, base.Expr).parts(), func(v *value) bool {
				return v.typ != nil && g.inherits(v.typ, contract)
			})
		})
	}
	if t.delegates == nil {
		t.delegates = map[*typeInfo]bool{}
	}
	t.delegates[contract] = slices.ContainsFunc(g.lineOfDescent(t), func(sub *typeInfo) bool {
		return slices.ContainsFunc(g.ancestry(sub), forwards)
	})
	return t.delegates[contract]
}
