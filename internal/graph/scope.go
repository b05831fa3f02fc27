package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// bindName resolves an identifier that is no local, from the inside out.
func (g *Graph) bindName(b *binding, f *file, context facts.DeclID, n *name, want facts.Want) {
	fam := f.family
	var lacking []*value
	// certain stays true while every scope searched is known in full.
	certain := true
	for id := context; id != 0; id = f.Decls[id].Parent {
		for _, self := range g.implicitReceiver(f, id).parts() {
			if d := &f.Decls[context]; d.Flags.Has(facts.Static) && d.Kind.IsFunction() && fam.Has(lang.Untyped) {
				self = g.typeOf(self)
			}
			inner := binding{from: f}
			g.bindMember(&inner, fam, self, n, want)
			if inner.targets = g.inSight(f, inner.targets); len(inner.targets) > 0 || g.holdsAlias(self, n) {
				b.merge(&inner)
			}
			lacking = append(lacking, inner.lacking...)
			certain = certain && len(inner.containers) > 0
			if len(inner.containers) > 0 && self.typ != nil && g.Decl(self.typ.symbol).Kind != facts.KindModule {
				defer func() { b.alsoLackedBy(inner.containers) }()
			}
		}
		if b.found() || g.bindOpens(b, f, id, n, want, &certain) {
			return
		}
	}
	if fam.Has(lang.Preprocessed) && g.bindAroundReceiver(b, f, context, n, want) {
		return
	}
	home := g.homeOf(f, context)
	if g.bindInFile(b, f, home, n, want) || g.bindBeyondFile(b, f, home, n, want, &certain) {
		return
	}
	if g.bindTopLevel(b, g.preludeOf(fam), nil, n, want) {
		return
	}
	isBuiltin := fam.IsBuiltin != nil && fam.IsBuiltin(n.text)
	if certain && !isBuiltin && fam.Has(lang.GeneratedTypes) && startsUpper(n) {
		b.addRest(vague)
	} else {
		b.addRest(builtin(n).with(func(c *value) { c.kind, c.thirdParty = kindOutside, !isBuiltin && fam.Has(lang.Preprocessed) }))
	}
	b.lacking = lacking // A subtype may define even a builtin's name.
	if isBuiltin {
		return
	}
	b.gaps = gapUnbound
	if fam.Has(lang.Untyped) && fam.Has(lang.ImplicitSelf) && want == facts.WantValue && len(g.declarations(fam, n)) > 0 {
		b.addRest(missing) // It may be one of ours, brought into scope at run time.
	}
	if certain && !home.incomplete && !f.Decls[0].Flags.Has(facts.OpenEnded) {
		b.containers = append(b.containers, g.moduleContainer(home))
	}
}

// onlyModules reports whether a name means nothing but modules, which hide no function.
func (b *binding) onlyModules() bool {
	return len(b.targets) == 0 && b.rest != nil && !slices.ContainsFunc(b.rest.parts(), func(v *value) bool { return v.kind != kindModule })
}

// alsoLackedBy adds the enclosing types to a name that was certainly found nowhere.
func (b *binding) alsoLackedBy(containers []string) {
	if len(b.containers) > 0 && len(b.targets) == 0 {
		b.containers = append(b.containers, containers...)
	}
}

// withoutConstructors keeps a class's own name from meaning its constructors.
func (g *Graph) withoutConstructors(targets []target) []target {
	return slices.DeleteFunc(targets, func(t target) bool {
		return g.Decl(t.symbol).Kind == facts.KindConstructor && g.Name(t.symbol) != g.file(t.symbol.File).family.Constructor
	})
}

// holdsAlias sees a module's own import of something outside.
func (g *Graph) holdsAlias(self *value, n *name) bool {
	if self.typ == nil {
		return false
	}
	for _, d := range g.file(self.typ.symbol.File).named(n) {
		if d.Kind == facts.KindAlias && d.Parent == self.typ.symbol.Decl {
			return true
		}
	}
	return false
}

// implicitReceiver is the value whose members are in scope inside a declaration.
func (g *Graph) implicitReceiver(f *file, id facts.DeclID) *value {
	d := &f.Decls[id]
	var typ *value
	switch {
	case d.Kind == facts.KindModule && !f.family.Has(lang.ImplicitSelf):
		return g.declValue(f.symbol(id))
	case !f.family.Has(lang.ImplicitSelf):
		return nothing
	case d.Kind.HasMembers():
		typ = g.declValue(f.symbol(id))
	case d.Receiver != 0:
		typ = g.eval(f, d.Receiver)
	default:
		return nothing
	}
	return typ.each(func(v *value) *value {
		return g.instanceOf(f.family, v).each(func(instance *value) *value { return g.receiverIn(instance, false) })
	})
}

// bindTopLevel adds a file's own top-level declarations of a name; those in home only, if it is set.
func (g *Graph) bindTopLevel(b *binding, f *file, home *module, n *name, want facts.Want) bool {
	found := false
	for id, d := range f.named(n) {
		if d.Parent != 0 || d.Flags.Has(facts.Local|facts.ExportOnly) || d.Receiver != 0 || !wants(want, d) {
			continue
		}
		if home == nil || d.Kind == facts.KindAlias && !f.family.Has(lang.Preprocessed) || d.Space == 0 && f.Spaces == nil || g.homeOf(f, id) == home {
			var own binding
			g.bindDecl(&own, target{symbol: f.symbol(id)})
			if d.Kind == facts.KindAlias && len(own.targets) > 0 {
				own.targets = slices.DeleteFunc(own.targets, func(t target) bool { return !wants(want, g.Decl(t.symbol)) })
			}
			if want == facts.WantFunction && own.onlyModules() {
				continue
			}
			b.merge(&own)
			found = found || own.found()
		}
	}
	return found
}

// bindInFile also looks in the namespace where the file has only part of the answer: prototypes and overloads.
func (g *Graph) bindInFile(b *binding, f *file, home *module, n *name, want facts.Want) bool {
	if !g.bindTopLevel(b, f, home, n, want) {
		return false
	}
	isPartial := func(t target) bool {
		d := g.Decl(t.symbol)
		if d.Flags.Has(facts.Wrapped) && f.family.Has(lang.Preprocessed) {
			return true // A macro often stands in for a function in only some builds.
		}
		return t.symbol.File == f.index && !d.Flags.Has(facts.FileLocal|facts.Private) &&
			(d.Flags.Has(facts.Abstract) || d.Kind.IsFunction() && f.family.Has(lang.Overloads))
	}
	if home.Shared && slices.ContainsFunc(b.targets, isPartial) {
		for _, t := range g.moduleMember(home, n, want).targets {
			defined := func(own target) bool {
				return !g.Decl(own.symbol).Flags.Has(facts.Abstract|facts.Wrapped) && own.symbol.File == f.index && g.sameParameters(own.symbol, t.symbol)
			}
			if g.Decl(t.symbol).Flags.Has(facts.Abstract) || !slices.ContainsFunc(b.targets, defined) {
				b.add(t)
			}
		}
	}
	return true
}

func (g *Graph) bindBeyondFile(b *binding, f *file, home *module, n *name, want facts.Want, certain *bool) bool {
	fam := f.family
	if f.isPrelude() {
		return false
	}
	inSpace := func(space *module) bool {
		if space == nil {
			return false
		}
		found := g.moduleMember(space, n, want)
		if len(found.targets) > 0 || found.rest != nil && (fam.Has(lang.NestedSpaces) || space.Key == "") {
			b.merge(found)
		}
		return b.found()
	}
	if home.Shared && inSpace(home) || g.bindNamedByTarget(b, f, n) || g.bindOpens(b, f, 0, n, want, certain) {
		return true
	}
	for key := home.Key; home.Shared && fam.Has(lang.NestedSpaces) && key != ""; {
		if key = outerSpace(key); g.bindInFile(b, f, fam.spaces[key], n, want) || inSpace(fam.spaces[key]) {
			return true
		}
	}
	for _, o := range g.opensEverywhere(fam) {
		g.bindOpen(b, o, n, want, certain)
	}
	if b.found() || fam.Has(lang.RootSpace) && inSpace(fam.spaces[""]) || len(fam.scripts.files) > 0 && inSpace(fam.scripts) {
		return true
	}
	// The first part of a fully qualified name.
	if space := fam.spaces[n.text]; space != nil && fam.resolver == nil && want != facts.WantFunction {
		b.addRest(space.value)
	}
	return b.found()
}

// bindNamedByTarget finds an import by the package name that its files declare.
func (g *Graph) bindNamedByTarget(b *binding, f *file, n *name) bool {
	for _, imported := range f.Imports {
		if imported.Flags&facts.NamedByTarget != 0 {
			if m := g.resolveFrom(f, imported.Spec); len(m.files) > 0 && g.summary(m.files[0]).Package == n.text {
				b.addRest(m.value)
				return true
			}
		}
	}
	return false
}

func (g *Graph) bindOpens(b *binding, f *file, scope facts.DeclID, n *name, want facts.Want, certain *bool) bool {
	for _, o := range f.Opens {
		if o.Scope == scope && o.Flags&facts.Visible != 0 {
			g.bindOpen(b, open{f, o}, n, want, certain)
		}
	}
	return b.found()
}

// bindOpen adds what a wildcard import really holds under a name.
func (g *Graph) bindOpen(b *binding, o open, n *name, want facts.Want, certain *bool) {
	if o.file.memos[o.Target].valueDepth != 0 && o.file.memos[o.Target].value == nothing {
		return // The name is part of this very import.
	}
	for _, opened := range g.eval(o.file, o.Target).parts() {
		var inner binding
		switch {
		case opened.kind == kindModule && opened.module.Status == lang.Found:
			inner = *g.moduleMember(opened.module, n, want)
			*certain = *certain && g.isKnownInFull(opened.module, 0)
			if opened.module.Shared && len(inner.targets) == 0 {
				continue // Opening a namespace does not open those inside it.
			}
		case opened.typ != nil:
			g.bindHit(&inner, g.typeMember(opened.typ, n, want), opened)
		default:
			*certain = false
		}
		b.merge(&inner)
	}
}

func (g *Graph) opensEverywhere(fam *family) []open {
	if !fam.everywhereLoaded {
		fam.everywhereLoaded = true
		for _, f := range g.having(fam, facts.HasOpensEverywhere) {
			for _, o := range f.Opens {
				if o.Flags&facts.Everywhere != 0 {
					fam.everywhere = append(fam.everywhere, open{f, o})
				}
			}
		}
	}
	return fam.everywhere
}
