package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// hit is what a type has under a name, its own or inherited.
type hit struct{ members []member }

type member struct {
	symbol    Symbol
	owner     *typeInfo
	steps     int
	inherited *env
}

var noHit = &hit{}

// attachments are the declarations of one name that stand outside their type.
type attachments struct {
	byType map[*typeInfo][]Symbol
	// extensions apply to outside types, to any type, or only where a type has no such member.
	extensions []Symbol
}

func (g *Graph) attachments(fam *family, n *name, within *module) *attachments {
	if a := n.attached[within]; a != nil {
		return a
	}
	a := &attachments{}
	if n.attached == nil {
		n.attached = map[*module]*attachments{}
	}
	n.attached[within] = a
	for _, index := range g.declaring(fam, n) {
		if g.summary(index).Has&facts.HasReceivers == 0 || within != nil && !within.holds(index) {
			continue
		}
		f := g.file(index)
		for id, d := range f.named(n) {
			above := &f.Decls[d.Parent]
			if d.Receiver != 0 || above.Receiver != 0 && above.Kind.HasMembers() && above.Flags.Has(facts.Hidden) && !d.Flags.Has(facts.Local) {
				g.attach(a, f.symbol(id))
			}
		}
	}
	return a
}

func (g *Graph) attach(a *attachments, s Symbol) {
	for _, owner := range g.owners(s).parts() {
		if t := g.memberHolder(owner); t != nil && !g.Decl(s).Flags.Has(facts.Extension) {
			if a.byType == nil {
				a.byType = map[*typeInfo][]Symbol{}
			}
			a.byType[t] = append(a.byType[t], s)
		} else if !slices.Contains(a.extensions, s) {
			a.extensions = append(a.extensions, s)
		}
	}
}

func (g *Graph) attachedTo(t *typeInfo, n *name) []Symbol {
	f := g.file(t.symbol.File)
	if f.isPrelude() {
		return nil
	}
	var within *module
	if f.family.Has(lang.LocalMethods) {
		within = g.home(f)
	}
	return g.attachments(f.family, n, within).byType[t]
}

func (g *Graph) typeMember(t *typeInfo, n *name, want facts.Want) *hit {
	key := memberKey{n, want}
	if h := t.members[key]; h != nil {
		return h
	}
	if slices.Contains(t.searching, key) || len(t.searching) > maxInheritance {
		return noHit
	}
	t.searching = append(t.searching, key)
	depth, outer := g.enter()
	h := &hit{members: g.ownMembers(t, n, want)}
	overloaded := g.familyOfType(t).Has(lang.Overloads) && len(h.members) > 0 && (g.Decl(h.members[0].symbol).Kind.IsFunction() || want == facts.WantCallable)
	if len(h.members) == 0 || overloaded && g.Decl(h.members[0].symbol).Kind != facts.KindConstructor || g.onlyAssigned(h.members) {
		h.members = g.withInherited(h.members, t, n, want)
	}
	t.searching = t.searching[:len(t.searching)-1]
	if len(h.members) == 0 {
		h = noHit
	}
	if g.leave(depth, outer) {
		if t.members == nil {
			t.members = map[memberKey]*hit{}
		}
		t.members[key] = h
	}
	return h
}

// onlyAssigned reports whether the members come from assignments, which hide no inherited declaration.
func (g *Graph) onlyAssigned(members []member) bool {
	return !slices.ContainsFunc(members, func(m member) bool {
		d := g.Decl(m.symbol)
		return d.Kind != facts.KindField || d.Flags&(facts.Hidden|facts.Typed) != facts.Hidden
	})
}

func (g *Graph) ownMembers(t *typeInfo, n *name, want facts.Want) []member {
	var members []member
	add := func(s Symbol) {
		if d := g.Decl(s); wants(want, d) && d.Kind != facts.KindTypeParam {
			members = append(members, member{symbol: s, owner: t})
		}
	}
	for _, part := range t.parts {
		f := g.file(part.File)
		for id, d := range f.named(n) {
			if d.Parent == part.Decl && !d.Flags.Has(facts.Local) && d.Receiver == 0 {
				add(f.symbol(id))
			}
		}
	}
	if want == facts.WantType && n.family.Has(lang.Preprocessed) {
		// The constructors of a nested class share its name, and their receivers are what is being looked up.
		for _, s := range g.declarations(n.family, n) {
			if d := g.Decl(s); d.Kind.HasMembers() && d.Receiver != 0 && g.ownerType(s) == t {
				add(s)
			}
		}
	} else {
		for _, s := range g.attachedTo(t, n) {
			add(s)
		}
	}
	if fam := g.familyOfType(t); members == nil && n.text == fam.Constructor {
		for _, s := range g.constructors(t) {
			if g.ownerType(s) == t {
				members = append(members, member{symbol: s, owner: t})
			}
		}
	}
	if (members == nil || want == facts.WantCallable) && g.familyOfType(t).Has(lang.ImplicitSelf) {
		for _, part := range t.parts {
			f := g.file(part.File)
			for id, d := range f.children(part.Decl) {
				if d.Flags.Has(facts.Companion) {
					members = append(members, g.typeMember(g.typeInfo(f.symbol(id)), n, want).members...)
				}
			}
		}
	}
	return members
}

// withInherited adds the bases' members that nothing nearer replaces.
func (g *Graph) withInherited(own []member, t *typeInfo, n *name, want facts.Want) []member {
	var inherited []member
	for _, base := range g.bases(t) {
		above := g.typeBehind(base)
		if above == nil {
			continue
		}
		for _, m := range g.typeMember(above, n, want).members {
			if !slices.ContainsFunc(inherited, func(other member) bool { return other.symbol == m.symbol }) {
				m.steps, m.inherited = m.steps+1, m.inherited.then(g.typeEnv(base, nil))
				inherited = append(inherited, m)
			}
		}
	}
	fam, members := g.familyOfType(t), own
	for i, m := range inherited {
		rivals := func(other member) bool {
			return other.owner != m.owner && !g.onlyAssigned([]member{other}) &&
				(!fam.Has(lang.Overloads) || g.sameSignature(other, m))
		}
		replaced := slices.ContainsFunc(own, rivals)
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
func (g *Graph) sameSignature(a, b member) bool {
	fa, fb, da, db := g.file(a.symbol.File), g.file(b.symbol.File), g.Decl(a.symbol), g.Decl(b.symbol)
	if isMethod(da) != isMethod(db) || !g.sameParameters(a.symbol, b.symbol) {
		return false
	}
	return fa.family.Accepts == nil || slices.EqualFunc(fa.Operands(da.Params), fb.Operands(db.Params), func(x, y facts.Operand) bool {
		p, q := g.substitute(g.eval(fa, x.Expr), a.inherited), g.substitute(g.eval(fb, y.Expr), b.inherited)
		if p.kind == kindTypeParam && q.kind != kindTypeParam {
			p, q = q, p
		}
		if p.kind != kindTypeParam && q.kind == kindTypeParam {
			// An override may erase a type parameter to its bound.
			return p.kind == kindUnknown || g.Decl(q.symbol).Value != 0 && !differ(p, g.bound(q))
		}
		return !differ(p, q)
	})
}

// precedes decides between members inherited along two paths.
func (g *Graph) precedes(fam *family, a, b member, listedFirst bool) bool {
	abstract := func(m member) bool { return g.Decl(m.symbol).Flags.Has(facts.Abstract) }
	switch {
	case !fam.Has(lang.Virtual) && a.steps != b.steps:
		return a.steps < b.steps
	case g.inherits(a.owner, b.owner) != g.inherits(b.owner, a.owner):
		return g.inherits(a.owner, b.owner)
	case abstract(a) != abstract(b):
		return abstract(b)
	}
	return listedFirst
}

func (g *Graph) bindHit(b *binding, h *hit, receiver *value) {
	// A static and an instance member may share a name.
	suits := func(m member) bool {
		return g.Decl(m.symbol).Flags.Has(facts.Static) == (receiver.kind == kindType || receiver.kind == kindFunction)
	}
	choose := len(h.members) > 1 && slices.ContainsFunc(h.members, suits) && !g.file(h.members[0].symbol.File).family.Has(lang.Overloads)
	for _, m := range h.members {
		if !choose || suits(m) {
			g.bindDecl(b, target{symbol: m.symbol, receiver: receiver, inherited: m.inherited})
		}
	}
}

func (g *Graph) bindInType(b *binding, fam *family, receiver *value, n *name, want facts.Want) {
	t := g.memberHolder(receiver)
	if t != receiver.typ && receiver.kind == kindType {
		receiver = g.typeOf(t.instance)
	}
	h := g.typeMember(t, n, want)
	if receiver.super {
		h = &hit{members: g.withInherited(nil, t, n, want)}
		b.lacking = append(b.lacking, receiver)
	}
	if !g.hidesAccessors(b.from, h.members) && (want == facts.WantProperty || len(h.members) == 0) && g.bindCrossed(b, t, receiver, n, want) {
		h = &hit{members: slices.DeleteFunc(slices.Clone(h.members), func(m member) bool { return g.Decl(m.symbol).Flags.Has(facts.Private) })}
		if len(h.members) == 0 {
			return
		}
	}
	if len(h.members) > 0 {
		g.bindHit(b, h, receiver)
		if fam.Has(lang.Overloads) && (want != facts.WantProperty || !g.hidesAccessors(b.from, h.members)) {
			g.bindExtensions(b, fam, receiver, n, want)
		}
		return
	}
	if g.bindExtensions(b, fam, receiver, n, want) || g.bindThroughType(b, fam, t, receiver, n, want) {
		return
	}
	if !receiver.super {
		b.lacking = append(b.lacking, receiver)
	}
	if g.everyValueHas(fam, n) {
		b.addRest(vague)
		return
	}
	outside := g.outsideBases(t)
	openEnded := slices.ContainsFunc(g.ancestry(t), func(a *typeInfo) bool {
		return g.hasFlag(a, facts.OpenEnded) || len(g.file(a.symbol.File).Errors) > 0
	})
	if fam.Has(lang.Untyped) && slices.ContainsFunc(t.parts, func(part Symbol) bool { return g.Decl(part).Kind == facts.KindModule }) {
		b.gaps |= gapUnbound // What a module holds is no member, so an untyped receiver would not cover it.
	}
	switch {
	case slices.Contains(outside, unknown) || openEnded:
		b.leaveOpen(gapUntyped, unknown)
	case len(outside) > 0 && fam.Has(lang.Forwarding):
		b.leaveOpen(gapUnlikely, vague)
	case receiver.super || receiver.kind == kindFunction || len(outside) > 0 && (receiver.self || !fam.Has(lang.Untyped)):
		b.addRest(vague)
	case len(outside) > 0:
		b.leaveOpen(gapUnlikely, vague)
	case g.file(t.symbol.File).isPrelude():
		b.leaveOpen(gapUntyped, unknown) // A prelude lists only some members of a type.
	default:
		// The receiver may have been narrowed or converted in a way that we do not follow.
		b.leaveOpen(gapUntyped, unknown)
		for _, a := range g.ancestry(t) {
			b.containers = append(b.containers, g.typeContainer(a))
		}
	}
}

// everyValueHas reports whether the prelude gives a member of this name to the type that all others inherit from.
func (g *Graph) everyValueHas(fam *family, n *name) bool {
	return !fam.Has(lang.Untyped) && slices.ContainsFunc(fam.Tops, func(top string) bool {
		t := g.typeBehind(builtin(fam.name(top)))
		return t != nil && len(g.typeMember(t, n, facts.WantAny).members) > 0
	})
}

// bindThroughType looks in what a named type is made of, and in what an inline module re-exports.
func (g *Graph) bindThroughType(b *binding, fam *family, t *typeInfo, receiver *value, n *name, want facts.Want) bool {
	f, d := g.file(t.symbol.File), g.Decl(t.symbol)
	var inner binding
	switch {
	case slices.Contains(t.searching, memberKey{n, want}):
	case d.Kind == facts.KindModule:
		t.searching = append(t.searching, memberKey{n, want})
		for _, o := range f.Opens {
			if o.Scope == t.symbol.Decl && o.Flags&facts.Reexported != 0 {
				g.bindOpen(&inner, open{f, o}, n, want, new(bool))
			}
		}
		t.searching = t.searching[:len(t.searching)-1]
	case (d.Kind.IsType() || d.Kind == facts.KindObject) && d.Value != 0 && receiver.typ == t:
		t.searching = append(t.searching, memberKey{n, want})
		for _, part := range g.underlying(receiver).parts() {
			g.bindMember(&inner, fam, part, n, want)
		}
		t.searching = t.searching[:len(t.searching)-1]
		if len(inner.targets) == 0 && fam.Has(lang.LocalMethods) && !d.Flags.Has(facts.Transparent) {
			return false
		}
	case receiver.kind == kindInstance && g.forwards(fam, t, n):
		t.searching = append(t.searching, memberKey{n, want})
		if target := g.protocolResult(fam, receiver, fam.DerefMember); target != nil {
			for _, part := range target.parts() {
				g.bindMember(&inner, fam, part, n, want)
			}
		}
		t.searching = t.searching[:len(t.searching)-1]
		if len(inner.targets) == 0 {
			return false
		}
	}
	b.merge(&inner)
	return inner.found()
}

// forwards reports whether a type passes on a name that it lacks. A common one may come from a library's trait instead.
func (g *Graph) forwards(fam *family, t *typeInfo, n *name) bool {
	if fam.DerefMember == "" || fam.IsCommonMember != nil && fam.IsCommonMember(n.text) {
		return false
	}
	return slices.ContainsFunc(g.typeMember(t, fam.name(fam.DerefMember), facts.WantAny).members, func(m member) bool {
		return g.Decl(m.symbol).Flags.Has(facts.Overrides)
	})
}
