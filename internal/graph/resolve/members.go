package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Hit is what a type has under a name, its own or inherited.
type Hit struct{ Members []Member }

// Member is a declaration that a type has, with the way in which it was inherited.
type Member struct {
	Symbol    Symbol
	owner     *Type
	steps     int
	inherited *Env
}

var noHit = &Hit{}

// attachments are the declarations of one name that stand outside their type.
type attachments struct {
	byType map[*Type][]Symbol
	// extensions apply to outside types, to any type, or only where a type has no such member.
	extensions []Symbol
}

func (g *Graph) attachments(fam *Family, n *Name, within *Module) *attachments {
	if a := n.attached[within]; a != nil {
		return a
	}
	a := &attachments{}
	if n.attached == nil {
		n.attached = map[*Module]*attachments{}
	}
	n.attached[within] = a
	for _, index := range g.Declaring(fam, n) {
		if g.Summary(index).Has&facts.HasReceivers == 0 || within != nil && !within.holds(index) {
			continue
		}
		f := g.File(index)
		for id, d := range f.named(n) {
			above := &f.Decls[d.Parent]
			if d.Receiver != 0 || above.Receiver != 0 && above.Kind.HasMembers() && above.Flags.Has(facts.Hidden) && !d.Flags.Has(facts.Local) {
				g.attach(a, f.Symbol(id))
			}
		}
	}
	return a
}

func (g *Graph) attach(a *attachments, s Symbol) {
	for _, owner := range g.owners(s).Parts() {
		if t := g.MemberHolder(owner); t != nil && !g.Decl(s).Flags.Has(facts.Extension) {
			if a.byType == nil {
				a.byType = map[*Type][]Symbol{}
			}
			a.byType[t] = append(a.byType[t], s)
		} else if !slices.Contains(a.extensions, s) {
			a.extensions = append(a.extensions, s)
		}
	}
}

func (g *Graph) attachedTo(t *Type, n *Name) []Symbol {
	f := g.File(t.Symbol.File)
	if f.IsPrelude() {
		return nil
	}
	var within *Module
	if f.Family.Has(lang.LocalMethods) {
		within = g.Home(f)
	}
	return g.attachments(f.Family, n, within).byType[t]
}

// TypeMember looks a name up in a type and its bases.
func (g *Graph) TypeMember(t *Type, n *Name, want facts.Want) *Hit {
	key := memberKey{n, want}
	if h := t.members[key]; h != nil {
		return h
	}
	if slices.Contains(t.searching, key) || len(t.searching) > maxInheritance {
		return noHit
	}
	t.searching = append(t.searching, key)
	depth, outer := g.enter()
	h := &Hit{Members: g.ownMembers(t, n, want)}
	overloaded := g.FamilyOfType(t).Has(lang.Overloads) && len(h.Members) > 0 && (g.Decl(h.Members[0].Symbol).Kind.IsFunction() || want == facts.WantCallable)
	if len(h.Members) == 0 || overloaded && g.Decl(h.Members[0].Symbol).Kind != facts.KindConstructor || g.onlyAssigned(h.Members) {
		h.Members = g.withInherited(h.Members, t, n, want)
	}
	t.searching = t.searching[:len(t.searching)-1]
	if len(h.Members) == 0 {
		h = noHit
	}
	if g.leave(depth, outer) {
		if t.members == nil {
			t.members = map[memberKey]*Hit{}
		}
		t.members[key] = h
	}
	return h
}

// onlyAssigned reports whether the members come from assignments, which hide no inherited declaration.
func (g *Graph) onlyAssigned(members []Member) bool {
	return !slices.ContainsFunc(members, func(m Member) bool {
		d := g.Decl(m.Symbol)
		return d.Kind != facts.KindField || d.Flags&(facts.Hidden|facts.Typed) != facts.Hidden
	})
}

func (g *Graph) ownMembers(t *Type, n *Name, want facts.Want) []Member {
	var members []Member
	add := func(s Symbol) {
		if d := g.File(s.File).aliased(g.Decl(s)); Wants(want, d) && d.Kind != facts.KindTypeParam {
			members = append(members, Member{Symbol: s, owner: t})
		}
	}
	for _, part := range t.Parts {
		f := g.File(part.File)
		for id, d := range f.named(n) {
			if d.Parent == part.Decl && !d.Flags.Has(facts.Local) && d.Receiver == 0 {
				add(f.Symbol(id))
			}
		}
	}
	if want == facts.WantType && n.Family.Has(lang.QualifiedDefinitions) {
		// The constructors of a nested class share its name, and their receivers are what is being looked up.
		for _, s := range g.Declarations(n.Family, n) {
			if d := g.Decl(s); d.Kind.HasMembers() && d.Receiver != 0 && g.OwnerType(s) == t {
				add(s)
			}
		}
	} else {
		for _, s := range g.attachedTo(t, n) {
			add(s)
		}
	}
	if fam := g.FamilyOfType(t); members == nil && n.Text == fam.Constructor {
		for _, s := range g.Constructors(t) {
			if g.OwnerType(s) == t {
				members = append(members, Member{Symbol: s, owner: t})
			}
		}
	}
	if (members == nil || want == facts.WantCallable) && g.FamilyOfType(t).Has(lang.ImplicitSelf) {
		for _, part := range t.Parts {
			f := g.File(part.File)
			for id, d := range f.Children(part.Decl) {
				if d.Flags.Has(facts.Companion) {
					members = append(members, g.TypeMember(g.TypeAt(f.Symbol(id)), n, want).Members...)
				}
			}
		}
	}
	return members
}

// withInherited adds the bases' members that nothing nearer replaces.
func (g *Graph) withInherited(own []Member, t *Type, n *Name, want facts.Want) []Member {
	var inherited []Member
	for _, base := range g.Bases(t) {
		above := g.TypeBehind(base)
		if above == nil {
			continue
		}
		for _, m := range g.TypeMember(above, n, want).Members {
			if !slices.ContainsFunc(inherited, func(other Member) bool { return other.Symbol == m.Symbol }) {
				m.steps, m.inherited = m.steps+1, m.inherited.then(g.typeEnv(base, nil))
				inherited = append(inherited, m)
			}
		}
	}
	fam, members := g.FamilyOfType(t), own
	for i, m := range inherited {
		rivals := func(other Member) bool {
			return other.owner != m.owner && !g.onlyAssigned([]Member{other}) && (!g.isExplicit(other) || g.mayReplace(other, m)) &&
				(!fam.Has(lang.Overloads) || g.sameSignature(other, m))
		}
		replaced := slices.ContainsFunc(own, rivals) && !g.someVariantInherits(t, own, rivals)
		for j, other := range inherited {
			replaced = replaced || rivals(other) && g.precedes(fam, other, m, j < i)
		}
		if !replaced {
			members = append(members, m)
		}
	}
	return members
}

// sameSignature reports whether one member overrides the other in the type that has both.
func (g *Graph) sameSignature(a, b Member) bool {
	fa, fb, da, db := g.File(a.Symbol.File), g.File(b.Symbol.File), g.Decl(a.Symbol), g.Decl(b.Symbol)
	if IsMethod(da) != IsMethod(db) || !g.SameParameters(a.Symbol, b.Symbol) {
		return false
	}
	return !fa.Family.Has(lang.TypedOverloads) || slices.EqualFunc(fa.Operands(da.Params), fb.Operands(db.Params), func(x, y facts.Operand) bool {
		p, q := g.substitute(g.Eval(fa, x.Expr), a.inherited), g.substitute(g.Eval(fb, y.Expr), b.inherited)
		if p.Kind == KindTypeParam && q.Kind != KindTypeParam {
			p, q = q, p
		}
		if p.Kind != KindTypeParam && q.Kind == KindTypeParam {
			// An override may erase a type parameter to its bound.
			return p.Kind == KindUnknown || g.Decl(q.Symbol).Value != 0 && !differ(p, g.bound(q))
		}
		return !differ(p, q)
	})
}

// precedes decides between members inherited along two paths.
func (g *Graph) precedes(fam *Family, a, b Member, listedFirst bool) bool {
	abstract := func(m Member) bool { return g.Decl(m.Symbol).Flags.Has(facts.Abstract) }
	switch {
	case !fam.Has(lang.Virtual) && a.steps != b.steps:
		return a.steps < b.steps
	case g.Inherits(a.owner, b.owner) != g.Inherits(b.owner, a.owner):
		return g.Inherits(a.owner, b.owner)
	case abstract(a) != abstract(b):
		return abstract(b)
	}
	return listedFirst
}

func (g *Graph) bindHit(b *Binding, h *Hit, receiver *Value) {
	// A static and an instance member may share a name.
	suits := func(m Member) bool {
		return g.Decl(m.Symbol).Flags.Has(facts.Static) == (receiver.Kind == KindType || receiver.Kind == KindFunction)
	}
	choose := len(h.Members) > 1 && slices.ContainsFunc(h.Members, suits) && !g.File(h.Members[0].Symbol.File).Family.Has(lang.Overloads)
	for _, m := range h.Members {
		if !choose || suits(m) {
			g.bindDecl(b, Target{Symbol: m.Symbol, Receiver: receiver, inherited: m.inherited})
		}
	}
}

func (g *Graph) bindInType(b *Binding, fam *Family, receiver *Value, n *Name, want facts.Want) {
	t := g.MemberHolder(receiver)
	if t != receiver.Type && receiver.Kind == KindType {
		receiver = g.typeOf(t.Instance)
	}
	if want == facts.WantType && fam.Has(lang.DataShapes) && g.Decl(t.Symbol).Kind == facts.KindEnum {
		want = facts.WantAny // Each of its constants is a type too: {kind: Shape.Circle}.
	}
	h := g.TypeMember(t, n, want)
	if receiver.Super {
		h = &Hit{Members: g.withInherited(nil, t, n, want)}
		b.Lacking = append(b.Lacking, receiver)
	}
	if slices.ContainsFunc(h.Members, g.isExplicit) {
		h = &Hit{Members: slices.DeleteFunc(slices.Clone(h.Members), g.isExplicit)}
	}
	if !g.hidesAccessors(b.from, h.Members) && (want == facts.WantProperty || len(h.Members) == 0) && g.bindCrossed(b, t, receiver, n, want) {
		h = &Hit{Members: slices.DeleteFunc(slices.Clone(h.Members), func(m Member) bool { return g.Decl(m.Symbol).Flags.Has(facts.Private) })}
		if len(h.Members) == 0 {
			return
		}
	}
	if len(h.Members) > 0 {
		g.bindHit(b, h, receiver)
		if fam.Has(lang.Overloads) && (want != facts.WantProperty || !g.hidesAccessors(b.from, h.Members)) {
			g.bindExtensions(b, fam, receiver, n, want)
		}
		return
	}
	if g.bindExtensions(b, fam, receiver, n, want) || g.bindThroughType(b, fam, t, receiver, n, want) {
		return
	}
	if !receiver.Super {
		b.Lacking = append(b.Lacking, receiver)
	}
	if g.EveryValueHas(n) {
		b.addRest(vague)
		return
	}
	outside := g.BasesThatMayHave(t, n, want)
	openEnded := slices.ContainsFunc(g.Ancestry(t), func(a *Type) bool {
		return g.HasFlag(a, facts.OpenEnded) || len(g.File(a.Symbol.File).Errors) > 0
	})
	if fam.Has(lang.Untyped) && slices.ContainsFunc(t.Parts, func(part Symbol) bool { return g.Decl(part).Kind == facts.KindModule }) {
		b.Gaps |= GapUnbound // What a module holds is no member, so an untyped receiver would not cover it.
	}
	seesAllBases := fam.Has(lang.DataShapes) && len(outside) == 0 && n.Text != fam.Constructor
	switch {
	case slices.Contains(outside, unknown) || openEnded:
		b.leaveOpen(GapUntyped, unknown)
	case len(outside) > 0 && fam.Has(lang.Forwarding):
		b.leaveOpen(GapUnlikely, vague)
	case receiver.Kind == KindFunction && fam.Has(lang.Untyped) && fam.IsCommonMember != nil && !fam.IsCommonMember(n.Text):
		b.leaveOpen(GapUnlikely, vague) // A library may have turned the function into a property.
	case mayComeFromAbove(receiver, n) && !seesAllBases || receiver.Kind == KindFunction ||
		len(outside) > 0 && (receiver.Self || receiver.Super || !fam.Has(lang.Untyped)):
		b.addRest(vague)
	case len(outside) > 0:
		b.leaveOpen(GapUnlikely, vague)
	case g.File(t.Symbol.File).IsPrelude():
		b.leaveOpen(GapUntyped, unknown) // A prelude lists only some members of a type.
	default:
		// The receiver may have been narrowed or converted in a way that we do not follow.
		b.leaveOpen(GapUntyped, unknown)
		for _, a := range g.Ancestry(t) {
			b.Containers = append(b.Containers, g.typeContainer(a))
		}
	}
}

// EveryValueHas reports whether the prelude gives a member of this name to the type that all others inherit from.
func (g *Graph) EveryValueHas(n *Name) bool {
	fam := n.Family
	return !fam.Has(lang.Untyped) && slices.ContainsFunc(fam.Tops, func(top string) bool {
		t := g.TypeBehind(builtin(fam.Intern(top)))
		return t != nil && len(g.TypeMember(t, n, facts.WantAny).Members) > 0
	})
}

// bindThroughType looks in what a named type is made of, and in what an inline module re-exports.
func (g *Graph) bindThroughType(b *Binding, fam *Family, t *Type, receiver *Value, n *Name, want facts.Want) bool {
	f, d := g.File(t.Symbol.File), g.Decl(t.Symbol)
	var inner Binding
	switch {
	case slices.Contains(t.searching, memberKey{n, want}):
	case d.Kind == facts.KindModule:
		t.searching = append(t.searching, memberKey{n, want})
		for _, o := range f.Opens {
			if o.Scope == t.Symbol.Decl && o.Flags&facts.Reexported != 0 {
				g.bindOpen(&inner, open{f, o}, n, want, new(bool))
			}
		}
		t.searching = t.searching[:len(t.searching)-1]
	case (d.Kind.IsType() || d.Kind == facts.KindObject) && d.Value != 0 && receiver.Type == t:
		t.searching = append(t.searching, memberKey{n, want})
		for _, part := range g.underlying(receiver).Parts() {
			g.bindMember(&inner, fam, part, n, want)
		}
		t.searching = t.searching[:len(t.searching)-1]
		if len(inner.Targets) == 0 && fam.Has(lang.LocalMethods) && !d.Flags.Has(facts.Transparent) {
			return false
		}
	case receiver.Kind == KindInstance && g.forwards(fam, t, n):
		t.searching = append(t.searching, memberKey{n, want})
		if target := g.protocolResult(fam, receiver, fam.DerefMember); target != nil {
			for _, part := range target.Parts() {
				g.bindMember(&inner, fam, part, n, want)
			}
		}
		t.searching = t.searching[:len(t.searching)-1]
		if len(inner.Targets) == 0 {
			return false
		}
	}
	b.Merge(&inner)
	return inner.found()
}

// forwards reports whether a type passes on a name that it lacks. A common one may come from a library's trait instead.
func (g *Graph) forwards(fam *Family, t *Type, n *Name) bool {
	if fam.DerefMember == "" || fam.IsCommonMember != nil && fam.IsCommonMember(n.Text) {
		return false
	}
	return slices.ContainsFunc(g.TypeMember(t, fam.Intern(fam.DerefMember), facts.WantAny).Members, func(m Member) bool {
		return g.Decl(m.Symbol).Flags.Has(facts.Overrides)
	})
}
