package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// binding is what a name or a member means.
type binding struct {
	// targets are the declarations, with aliases followed.
	targets []target
	// rest unites the alternatives that are no declaration of ours, or is nil.
	rest *value
	// lacking are the receivers on whose own type the member was not found; a subtype may have it.
	lacking []*value
	gaps    gaps
	// containers name the modules and types that certainly lack the name.
	containers []string
	// from is the file that holds the mention, if it is known.
	from *file
}

// gaps say in what ways a mention may mean more than its targets.
type gaps uint8

const (
	// gapUntyped is a receiver of unknown type.
	gapUntyped gaps = 1 << iota
	// gapUnlikely is a receiver that is probably, but not surely, something else.
	gapUnlikely
	// gapUnbound is a name found nowhere, which could mean any symbol so named.
	gapUnbound
	// gapForeign is an outside receiver, which may have been given a trait of ours.
	gapForeign
)

type target struct {
	symbol Symbol
	// receiver is set for a member.
	receiver *value
	// inherited carries type arguments from the declaring type down to the receiver's.
	inherited *env
	// weak marks a guess.
	weak bool
	// crossed marks an accessor that is named as a property, or the reverse.
	crossed bool
	// rank is higher for what a scope further out supplies.
	rank uint8
}

var unbound = &binding{}

func (b *binding) addRest(v *value) {
	if b.rest == nil {
		b.rest = v
	} else {
		b.rest = union(b.rest, v)
	}
}

func (b *binding) leaveOpen(gap gaps, v *value) {
	b.gaps |= gap
	b.addRest(v)
}

func (b *binding) add(t target) {
	same := func(other target) bool { return other.symbol == t.symbol && other.receiver == t.receiver }
	if !slices.ContainsFunc(b.targets, same) {
		b.targets = append(b.targets, t)
	}
}

func (b *binding) merge(other *binding) {
	for _, t := range other.targets {
		b.add(t)
	}
	if other.rest != nil {
		b.addRest(other.rest)
	}
	b.gaps |= other.gaps
	b.lacking = append(b.lacking, other.lacking...)
	b.containers = append(b.containers, other.containers...)
}

func (b *binding) found() bool { return len(b.targets) > 0 || b.rest != nil }

// bind resolves an expression that names something.
func (g *Graph) bind(f *file, id facts.ExprID) *binding {
	m := &f.memos[id]
	if m.bindingDepth != 0 {
		g.meetCycle(m.bindingDepth)
	}
	if m.binding != nil {
		return m.binding
	}
	b := &binding{from: f}
	if g.depth > maxDepth {
		b.leaveOpen(gapUntyped|gapUnbound, unknown)
		return b
	}
	depth, outer := g.enter()
	m.binding, m.bindingDepth = unbound, depth
	g.bindInto(b, f, id)
	m.binding, m.bindingDepth = b, 0
	if !g.leave(depth, outer) {
		m.bindingDepth = g.cycleHead
		g.provisional = append(g.provisional, func() { m.binding, m.bindingDepth = nil, 0 })
	}
	return b
}

func (g *Graph) bindInto(b *binding, f *file, id facts.ExprID) {
	switch e := &f.Exprs[id]; e.Op {
	case facts.OpName:
		if e.List.Len > 0 || e.Want == facts.WantCallable {
			g.bindWithin(b, f, e)
		} else {
			g.bindName(b, f, facts.DeclID(e.N), f.name(e.Name), e.Want)
		}
	case facts.OpMember:
		receiver := g.eval(f, e.X)
		if receiver == nothing && g.cycleHead == 0 {
			receiver = unknown
		}
		for _, part := range receiver.parts() {
			// A namespace also holds what only this file sees of it.
			ownsPart := part.kind == kindModule && part.module.Shared && f.family.Has(lang.Preprocessed)
			if !ownsPart || !g.bindInFile(b, f, part.module, f.name(e.Name), e.Want) {
				g.bindMember(b, f.family, part, f.name(e.Name), e.Want)
			}
		}
		if x := &f.Exprs[e.X]; x.Op == facts.OpUnion && x.N == facts.Narrowed && len(b.targets) > 0 && !slices.Contains(receiver.parts(), unknown) {
			b.gaps, b.rest = 0, nil
		}
		if e.Want == facts.WantKey && len(b.targets) == 0 {
			var variable binding
			g.bindName(&variable, f, 0, f.name(e.Name), e.Want)
			if len(variable.targets) > 0 {
				*b = variable
			}
		}
	case facts.OpDecl:
		g.bindDecl(b, target{symbol: f.symbol(facts.DeclID(e.N))})
	case facts.OpModule:
		m := g.resolveFrom(f, f.Name(e.Name))
		b.addRest(m.value)
		if m.hasMainExport {
			b.merge(g.moduleMember(m, f.family.name(f.family.MainExport), facts.WantAny))
		}
	case facts.OpInjected:
		g.bindInjected(b, f, facts.DeclID(e.N), f.name(e.Name))
	case facts.OpUnion:
		for _, part := range f.Operands(e.List) {
			b.merge(g.bind(f, part.Expr))
		}
	case facts.OpApply, facts.OpUnwrap:
		b.merge(g.bind(f, e.X))
	default:
		b.addRest(g.eval(f, id))
	}
}

// bindDecl adds a declaration, or what it is an alias of.
func (g *Graph) bindDecl(b *binding, t target) {
	d := g.Decl(t.symbol)
	if d.Kind != facts.KindAlias {
		b.add(t)
		return
	}
	f := g.file(t.symbol.File)
	if op := f.Exprs[d.Value].Op; op == facts.OpApply || op == facts.OpUnwrap {
		b.addRest(g.eval(f, d.Value))
	}
	b.merge(g.bind(f, d.Value))
}

func wants(want facts.Want, d *facts.Decl) bool {
	switch {
	case d.Kind == facts.KindTest:
		return false
	case want == facts.WantAny || want == facts.WantCallable || d.Kind == facts.KindAlias:
		return true
	case want == facts.WantKey:
		return d.Kind.HoldsValue()
	case want == facts.WantType:
		return d.Kind.HasMembers() || d.Kind == facts.KindTypeParam
	case want == facts.WantFunction:
		return d.Kind.IsFunction() || isMethod(d)
	}
	return !isMethod(d)
}

// bindMember resolves a member of one alternative of a receiver.
func (g *Graph) bindMember(b *binding, fam *family, receiver *value, n *name, want facts.Want) {
	if receiver.kind <= kindVague && fam.Has(lang.ScopedExtensions) {
		g.bindScopedExtensions(b, fam, receiver, n, want)
	}
	switch receiver.kind {
	case kindModule:
		g.bindInModule(b, receiver.module, n, want)
	case kindTypeParam:
		if g.bound(receiver) == unknown && fam.Has(lang.ScopedExtensions) && g.bindScopedExtensions(b, fam, receiver, n, want) {
			return
		}
		for _, part := range g.bound(receiver).parts() {
			g.bindMember(b, fam, part, n, want)
		}
	case kindType, kindInstance, kindFunction:
		g.bindInType(b, fam, receiver, n, want)
	case kindOutside, kindOutsideInstance:
		g.bindOutside(b, fam, receiver, n, want)
	case kindVague:
		b.leaveOpen(gapUnlikely, vague)
	case kindClosure, kindTuple:
		if !g.bindExtensions(b, fam, receiver, n, want) {
			b.leaveOpen(gapUnlikely, vague)
		}
	case kindMissing:
		b.leaveOpen(gapUntyped|gapUnbound, unknown)
	default:
		b.leaveOpen(gapUntyped, unknown)
	}
}

// maxOutsideDepth is how far a chain of members on an outside module is taken to stay outside.
const maxOutsideDepth = 3

func (g *Graph) bindOutside(b *binding, fam *family, receiver *value, n *name, want facts.Want) {
	if receiver.kind == kindOutsideInstance && receiver.name != nil && !receiver.exact {
		b.lacking = append(b.lacking, receiver)
	}
	if t := g.typeBehind(receiver); t != nil {
		if hit := g.typeMember(t, n, want); len(hit.members) > 0 {
			g.bindHit(b, hit, receiver)
			g.bindExtensions(b, fam, receiver, n, want)
			return
		}
	}
	if g.bindExtensions(b, fam, receiver, n, want) && !fam.Has(lang.Untyped) {
		return
	}
	if receiver.kind == kindOutside && g.typeBehind(receiver) == nil && g.bindTopLevel(b, g.preludeOf(fam), nil, n, want) {
		return
	}
	if g.bindForwarded(b, fam, receiver, n, want) {
		return
	}
	untyped := fam.Has(lang.Untyped)
	switch {
	case receiver.mayHoldOurs() || untyped && (receiver.kind == kindOutsideInstance || receiver.depth >= maxOutsideDepth):
		b.addRest(vague)
	case receiver.kind == kindOutsideInstance:
		b.addRest(single(&value{kind: kindOutside, thirdParty: receiver.thirdParty, depth: maxOutsideDepth, path: receiver.path + "." + n.text}))
	default:
		b.addRest(single(&value{
			kind: kindOutside, name: n, path: receiver.path + "." + n.text, thirdParty: receiver.thirdParty, depth: min(receiver.depth+1, maxOutsideDepth),
		}))
	}
}

// bindForwarded resolves a member that an outside receiver may only pass on.
func (g *Graph) bindForwarded(b *binding, fam *family, receiver *value, n *name, want facts.Want) bool {
	if receiver.thirdParty && fam.Has(lang.Preprocessed) {
		b.leaveOpen(gapUnbound, receiver.with(func(c *value) { c.kind, c.name, c.path = kindOutside, n, receiver.path+"."+n.text }))
		return true
	}
	if fam.Has(lang.PlainRecords) && receiver.kind == kindOutsideInstance && receiver.mayHoldOurs() && g.typeBehind(receiver) == nil {
		// A library's generic type may be made from its argument's members: Readonly<T>, Mocked<T>.
		b.gaps |= gapUnlikely
	}
	if !fam.Has(lang.Forwarding) {
		return false
	}
	if receiver.kind == kindOutsideInstance || startsUpper(receiver.name) {
		b.gaps |= gapForeign
	}
	t := g.typeBehind(receiver)
	if receiver.kind != kindOutsideInstance || !receiver.mayHoldOurs() || t != nil && !g.hasFlag(t, facts.OpenEnded) {
		return false
	}
	var inner binding
	for _, part := range receiver.args[0].parts() {
		g.bindMember(&inner, fam, part, n, want)
	}
	for _, t := range inner.targets {
		t.weak = true
		b.add(t)
	}
	if b.addRest(vague); len(inner.targets) == 0 {
		b.gaps |= gapUnlikely
	}
	return true
}

// bindInjected finds the nearest provider of a name, other than the function that asks for it.
func (g *Graph) bindInjected(b *binding, f *file, from facts.DeclID, n *name) {
	provide := func(t target) {
		if g.Decl(t.symbol).Flags.Has(facts.Injectable) && t.symbol != f.symbol(from) {
			b.add(target{symbol: t.symbol})
		}
	}
	for id := from; id != 0 && !b.found(); id = f.Decls[id].Parent {
		if f.Decls[id].Kind.IsType() {
			for _, member := range g.typeMember(g.typeInfo(f.symbol(id)), n, facts.WantFunction).members {
				provide(target{symbol: member.symbol})
			}
		}
	}
	files := []*file{f}
	if f.family.InjectionFiles != nil && !f.isPrelude() {
		for _, path := range f.family.InjectionFiles(g.tree.Files[f.index].Path) {
			if index, ok := g.tree.Index(path); ok && g.familyOf[index] == f.family {
				files = append(files, g.file(int32(index)))
			}
		}
	}
	for _, provider := range files {
		if !b.found() {
			for _, t := range g.moduleMember(g.home(provider), n, facts.WantAny).targets {
				provide(t)
			}
		}
	}
	if !b.found() {
		b.addRest(unknown)
		for _, s := range g.declarations(f.family, n) {
			if g.Decl(s).Flags.Has(facts.Injectable) && s != f.symbol(from) {
				b.add(target{symbol: s, weak: true})
			}
		}
	}
}
