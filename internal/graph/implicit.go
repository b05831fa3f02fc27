package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// bindWithin resolves a name that implicit receivers may supply, or a callee that several scopes may.
func (g *Graph) bindWithin(b *binding, f *file, e *facts.Expr) {
	n, receivers := f.name(e.Name), g.evalAll(f, e.List)
	for id := facts.DeclID(e.N); id != 0; id = f.Decls[id].Parent {
		if f.Decls[id].Kind.HasMembers() {
			receivers = append(receivers, g.implicitReceiver(f, id))
		}
	}
	var anyOutside, anyUntyped, mayBeHidden bool
	for rank, receiver := range receivers {
		inner := binding{from: f}
		for _, part := range receiver.parts() {
			g.bindMember(&inner, f.family, part, n, e.Want)
			anyOutside = anyOutside || part.isOutside() || part.typ != nil && len(g.outsideBases(part.typ)) > 0
			anyUntyped = anyUntyped || part.typ == nil && part.name == nil
			if part.kind == kindUnknown && !part.isTop() {
				b.gaps |= gapUnlikely
			}
		}
		b.addRanked(g.inSight(f, inner.targets), rank)
		b.lacking = append(b.lacking, inner.lacking...)
		if e.Want != facts.WantCallable && slices.ContainsFunc(b.targets, func(t target) bool { return !t.weak }) {
			if mayBeHidden {
				b.addRest(vague)
			}
			return
		}
		// A library's type may have a property of the same name, and of another type.
		mayBeHidden = mayBeHidden || receiver.isOutside() && g.typeBehind(receiver) == nil
	}
	outer := binding{from: f}
	if e.Want == facts.WantCallable {
		g.bindEveryScope(&outer, f, n)
	}
	isSure := slices.ContainsFunc(b.targets, func(t target) bool { return !t.weak })
	if !isSure && len(g.withoutExtensions(outer.targets)) == 0 {
		outer = binding{from: f}
		g.bindName(&outer, f, facts.DeclID(e.N), n, e.Want)
	}
	if plain := g.withoutExtensions(outer.targets); len(plain) > 0 || len(b.targets) > 0 {
		outer.targets = plain
	} else if len(outer.targets) > 0 {
		// Only extensions have the name, so there must be a receiver that we missed.
		outer.targets, outer.gaps, outer.rest = nil, gapUnlikely, vague
	}
	b.addRanked(outer.targets, len(receivers))
	if outer.targets = nil; !isSure {
		if e.List.Len > 0 {
			outer.containers = nil
		}
		if outer.gaps == gapUnbound && anyOutside && !anyUntyped && !startsUpper(n) {
			// It is a member of a library's type.
			outer.gaps, outer.rest = 0, vague
		}
		b.merge(&outer)
	}
}

// inSight keeps the members of an implicit receiver that a bare name in a file can mean.
func (g *Graph) inSight(f *file, members []target) []target {
	return slices.DeleteFunc(g.withoutConstructors(members), func(t target) bool {
		return f.family.Has(lang.Overloads) && !f.family.Has(lang.Preprocessed) && !g.canSee(f.index, t.symbol)
	})
}

func (b *binding) addRanked(targets []target, rank int) {
	for _, t := range targets {
		if !slices.ContainsFunc(b.targets, func(nearer target) bool { return nearer.symbol == t.symbol && nearer.receiver.equalTo(t.receiver) }) {
			t.rank += uint8(min(rank, 200))
			b.targets = append(b.targets, t)
		}
	}
}

// bindEveryScope adds what a file, its imports, its namespace, its wildcards and the prelude have under a name, in this order.
func (g *Graph) bindEveryScope(b *binding, f *file, n *name) {
	var own, opened binding
	g.bindTopLevel(&own, f, nil, n, facts.WantCallable)
	g.bindOpens(&opened, f, 0, n, facts.WantCallable, new(bool))
	var imported, declared []target
	for _, t := range own.targets {
		if t.symbol.File == f.index {
			declared = append(declared, t)
		} else {
			imported = append(imported, t)
		}
	}
	b.addRanked(imported, 0)
	// An import of something outside hides the rest, unless it turns out not to fit.
	if b.addRanked(declared, 1); own.rest != nil {
		b.addRest(own.rest)
	}
	b.addRanked(g.moduleMember(g.home(f), n, facts.WantCallable).targets, 1)
	b.addRanked(opened.targets, 2)
	var standard binding
	g.bindTopLevel(&standard, g.preludeOf(f.family), nil, n, facts.WantCallable)
	if b.addRanked(standard.targets, 3); own.rest != nil {
		for i := range b.targets {
			b.targets[i].weak = true
		}
	}
}

// asValue lets the name of a type stand for its companion.
func (g *Graph) asValue(v *value) *value {
	if v.kind == kindType {
		f := g.file(v.typ.symbol.File)
		for id, d := range f.children(v.typ.symbol.Decl) {
			if d.Flags.Has(facts.Companion) {
				return g.typeInfo(f.symbol(id)).instance
			}
		}
	}
	return v
}
