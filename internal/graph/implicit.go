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

// equalTo is equal for values that may be nil.
func (v *value) equalTo(other *value) bool {
	return v == other || v != nil && other != nil && v.equal(other)
}

// withoutExtensions drops those that were found by name alone, with no receiver to extend.
func (g *Graph) withoutExtensions(targets []target) []target {
	return slices.DeleteFunc(slices.Clone(targets), func(t target) bool {
		return t.receiver == nil && g.Decl(t.symbol).Flags.Has(facts.Extension)
	})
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

// inScope reports whether code in a file can call an extension under a name.
func (g *Graph) inScope(from *file, extension Symbol, n *name, want facts.Want) bool {
	f, d := g.file(extension.File), g.Decl(extension)
	switch {
	case !f.family.Has(lang.ScopedExtensions):
		return true
	case want == facts.WantFunction:
		return false
	case from == nil || from == f || f.isPrelude():
		return true
	case d.Flags.Has(facts.Private | facts.FileLocal | facts.Local):
		return false
	case d.Parent != 0 || g.home(f) == g.home(from):
		return true
	}
	var named binding
	g.bindTopLevel(&named, from, nil, n, facts.WantAny)
	g.bindOpens(&named, from, 0, n, facts.WantAny, new(bool))
	return slices.ContainsFunc(named.targets, func(t target) bool { return t.symbol == extension })
}

// extensionsNamed lists the extensions that a name can mean in a file: ours, those imported as it, and the prelude's.
func (g *Graph) extensionsNamed(from *file, fam *family, n *name, want facts.Want) []Symbol {
	all := g.attachments(fam, n, nil).extensions
	if !fam.Has(lang.ScopedExtensions) {
		return all
	}
	all, importsOutside := slices.Clone(all), false
	if from != nil {
		var imported binding
		g.bindTopLevel(&imported, from, nil, n, facts.WantAny)
		for _, t := range imported.targets {
			if g.Decl(t.symbol).Flags.Has(facts.Extension) {
				all = appendNew(all, t.symbol)
			}
		}
		importsOutside = imported.rest != nil
	}
	prelude := g.preludeOf(fam)
	for id, d := range prelude.named(n) {
		if d.Flags.Has(facts.Extension) && !importsOutside {
			all = appendNew(all, prelude.symbol(id))
		}
	}
	return slices.DeleteFunc(all, func(s Symbol) bool { return !g.inScope(from, s, n, want) })
}

// bindScopedExtensions adds the extensions that may take the receiver, and reports whether one surely does.
func (g *Graph) bindScopedExtensions(b *binding, fam *family, receiver *value, n *name, want facts.Want) (sure bool) {
	for _, s := range g.extensionsNamed(b.from, fam, n, want) {
		if !wants(want, g.Decl(s)) {
			continue
		}
		given := g.asValue(receiver)
		fit := g.fit(fam, g.extended(s), given)
		if g.file(s.File).isPrelude() && g.asAncestor(given, g.extended(s)) != nil {
			// The prelude may join types that only have the same extensions.
			fit = fitSurely
		}
		if fit != fitNever {
			certain := fit > fitPerhaps || given.kind == kindClosure || given.kind == kindInstance && g.extended(s).kind == kindTypeParam
			if !certain && given.typ == nil && given.name == nil && !g.file(s.File).isPrelude() && fam.IsCommonMember != nil && fam.IsCommonMember(n.text) {
				b.gaps |= gapUnlikely
				continue
			}
			b.add(target{symbol: s, receiver: given, weak: !certain})
			sure = sure || certain
		}
	}
	return sure
}

// extended is a value of the type that an extension is declared for.
func (g *Graph) extended(s Symbol) *value {
	return g.owners(s).each(func(v *value) *value { return g.instanceOf(g.file(s.File).family, v) })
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
