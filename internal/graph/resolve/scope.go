package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// bindName resolves an identifier that is no local, from the inside out.
func (g *Graph) bindName(b *Binding, f *File, context facts.DeclID, n *Name, want facts.Want) {
	fam := f.Family
	var lacking []*Value
	// certain stays true while every scope searched is known in full.
	certain := true
	for id := context; id != 0; id = f.Decls[id].Parent {
		for _, self := range g.implicitReceiver(f, id).Parts() {
			if d := &f.Decls[context]; d.Flags.Has(facts.Static) && d.Kind.IsFunction() && fam.Has(lang.Untyped) {
				self = g.typeOf(self)
			}
			inner := Binding{from: f, at: b.at}
			g.bindMember(&inner, fam, self, n, want)
			if inner.Targets = g.inSight(f, inner.Targets); len(inner.Targets) > 0 || g.holdsAlias(self, n) {
				b.Merge(&inner)
			}
			lacking = append(lacking, inner.Lacking...)
			certain = certain && len(inner.Containers) > 0
			if len(inner.Containers) > 0 && self.Type != nil && g.Decl(self.Type.Symbol).Kind != facts.KindModule {
				defer func() { b.alsoLackedBy(inner.Containers) }()
			}
		}
		if b.found() || g.bindOpens(b, f, id, n, want, &certain) {
			return
		}
	}
	if fam.Has(lang.QualifiedDefinitions) && g.bindAroundReceiver(b, f, context, n, want) {
		return
	}
	home := g.HomeOf(f, context)
	if g.bindInFile(b, f, home, n, want) || g.bindBeyondFile(b, f, home, n, want, &certain) {
		return
	}
	if g.bindTopLevel(b, g.preludeOf(fam), nil, n, want) {
		return
	}
	isBuiltin := fam.IsBuiltin != nil && fam.IsBuiltin(n.Text)
	if certain && !isBuiltin && fam.Has(lang.GeneratedTypes) && startsUpper(n) {
		b.addRest(vague)
	} else {
		b.addRest(builtin(n).with(func(c *Value) { c.Kind, c.ThirdParty = KindOutside, !isBuiltin && fam.Has(lang.Macros) }))
	}
	b.Lacking = lacking // A subtype may define even a builtin's name.
	if isBuiltin {
		return
	}
	b.Gaps = GapUnbound
	if fam.Has(lang.Untyped) && fam.Has(lang.ImplicitSelf) && want == facts.WantValue && len(g.Declarations(fam, n)) > 0 {
		b.addRest(Missing) // It may be one of ours, brought into scope at run time.
	}
	// It may be a member of ours, on a receiver that a lambda was lent unseen.
	mayBeLent := fam.Has(lang.ScopedExtensions) && !fam.Has(lang.StaticExtensions) && !startsUpper(n) && len(g.Declarations(fam, n)) > 0
	if mayBeLent || g.mayBeOpenedUnseen(n, want) {
		b.addRest(vague)
	}
	if certain && !home.incomplete && !f.Decls[0].Flags.Has(facts.OpenEnded) {
		b.Containers = append(b.Containers, g.moduleContainer(home))
	}
}

// onlyModules reports whether a name means nothing but modules, which hide no function.
func (b *Binding) onlyModules() bool {
	return len(b.Targets) == 0 && b.Rest != nil && !slices.ContainsFunc(b.Rest.Parts(), func(v *Value) bool { return v.Kind != KindModule })
}

// alsoLackedBy adds the enclosing types to a name that was certainly found nowhere.
func (b *Binding) alsoLackedBy(containers []string) {
	if len(b.Containers) > 0 && len(b.Targets) == 0 {
		b.Containers = append(b.Containers, containers...)
	}
}

// withoutConstructors keeps a class's own name from meaning its constructors.
func (g *Graph) withoutConstructors(targets []Target) []Target {
	return slices.DeleteFunc(targets, func(t Target) bool {
		return g.Decl(t.Symbol).Kind == facts.KindConstructor && g.Name(t.Symbol) != g.File(t.Symbol.File).Family.Constructor
	})
}

// aliased sees through an alias of a declaration in the same file.
func (f *File) aliased(d *facts.Decl) *facts.Decl {
	if value := &f.Exprs[d.Value]; d.Kind == facts.KindAlias && value.Op == facts.OpDecl {
		return &f.Decls[value.N]
	}
	return d
}

// holdsAlias sees a module's own import of something outside.
func (g *Graph) holdsAlias(self *Value, n *Name) bool {
	if self.Type == nil {
		return false
	}
	f := g.File(self.Type.Symbol.File)
	for _, d := range f.named(n) {
		if f.aliased(d).Kind == facts.KindAlias && d.Parent == self.Type.Symbol.Decl {
			return true
		}
	}
	return false
}

// implicitReceiver is the value whose members are in scope inside a declaration.
func (g *Graph) implicitReceiver(f *File, id facts.DeclID) *Value {
	d := &f.Decls[id]
	var typ *Value
	switch {
	case d.Kind == facts.KindModule && !f.Family.Has(lang.ImplicitSelf):
		return g.DeclValue(f.Symbol(id))
	case !f.Family.Has(lang.ImplicitSelf), d.Receiver != 0 && f.Family.Has(lang.StaticExtensions):
		return Nothing
	case d.Kind.HasMembers():
		typ = g.DeclValue(f.Symbol(id))
	case d.Receiver != 0:
		typ = g.Eval(f, d.Receiver)
	default:
		return Nothing
	}
	return typ.each(func(v *Value) *Value {
		return g.instanceOf(f.Family, v).each(func(instance *Value) *Value { return g.receiverIn(instance, false) })
	})
}

// bindTopLevel adds a file's own top-level declarations of a name; those in home only, if it is set.
func (g *Graph) bindTopLevel(b *Binding, f *File, home *Module, n *Name, want facts.Want) bool {
	found := false
	for id, d := range f.named(n) {
		if d.Parent != 0 || d.Flags.Has(facts.Local|facts.ExportOnly) || d.Receiver != 0 || !Wants(want, d) {
			continue
		}
		if home == nil || d.Kind == facts.KindAlias && !f.Family.Has(lang.TextInclusion) || d.Space == 0 && f.Spaces == nil || g.HomeOf(f, id) == home {
			var own Binding
			g.bindDecl(&own, Target{Symbol: f.Symbol(id)})
			if d.Kind == facts.KindAlias && len(own.Targets) > 0 {
				own.Targets = slices.DeleteFunc(own.Targets, func(t Target) bool { return !Wants(want, g.Decl(t.Symbol)) })
			}
			if want == facts.WantFunction && own.onlyModules() {
				continue
			}
			b.Merge(&own)
			found = found || own.found()
		}
	}
	return found
}

// bindInFile also looks in the namespace where the file has only part of the answer: prototypes and overloads.
func (g *Graph) bindInFile(b *Binding, f *File, home *Module, n *Name, want facts.Want) bool {
	if !g.bindTopLevel(b, f, home, n, want) {
		return false
	}
	isPartial := func(t Target) bool {
		d := g.Decl(t.Symbol)
		if d.Flags.Has(facts.Wrapped) && f.Family.Has(lang.Macros) {
			return true // A macro often stands in for a function in only some builds.
		}
		return t.Symbol.File == f.Index && !d.Flags.Has(facts.FileLocal|facts.Private) &&
			(d.Flags.Has(facts.Abstract|facts.Replaceable) || d.Kind.IsFunction() && f.Family.Has(lang.Overloads))
	}
	if home.Shared && slices.ContainsFunc(b.Targets, isPartial) {
		for _, t := range g.ModuleMember(home, n, want).Targets {
			defined := func(own Target) bool {
				isFinal := !g.Decl(own.Symbol).Flags.Has(facts.Abstract | facts.Wrapped | facts.Replaceable)
				return isFinal && own.Symbol.File == f.Index && g.SameParameters(own.Symbol, t.Symbol)
			}
			if g.Decl(t.Symbol).Flags.Has(facts.Abstract) || !slices.ContainsFunc(b.Targets, defined) {
				b.add(t)
			}
		}
	}
	return true
}

func (g *Graph) bindBeyondFile(b *Binding, f *File, home *Module, n *Name, want facts.Want, certain *bool) bool {
	fam := f.Family
	if f.IsPrelude() {
		return false
	}
	inSpace := func(space *Module) bool {
		if space == nil {
			return false
		}
		found := g.ModuleMember(space, n, want)
		if len(found.Targets) > 0 || found.Rest != nil && (fam.Has(lang.NestedSpaces) || space.Key == "") {
			b.Merge(found)
		}
		return b.found()
	}
	if home.Shared && inSpace(home) || g.bindNamedByTarget(b, f, n) || g.bindOpens(b, f, 0, n, want, certain) {
		return true
	}
	for key := home.Key; home.Shared && fam.Has(lang.NestedSpaces) && key != ""; {
		if key = outerSpace(key); g.bindInFile(b, f, fam.Spaces[key], n, want) || inSpace(fam.Spaces[key]) {
			return true
		}
	}
	for _, o := range g.opensEverywhere(fam) {
		g.bindOpen(b, o, n, want, certain)
	}
	g.bindProjectOpenings(b, n, want, certain)
	if b.found() || fam.Has(lang.RootSpace) && inSpace(fam.Spaces[""]) || len(fam.scripts.Indexed) > 0 && inSpace(fam.scripts) {
		return true
	}
	// The first part of a fully qualified name.
	if space := fam.Spaces[n.Text]; space != nil && fam.Resolver == nil && want != facts.WantFunction {
		b.addRest(space.value)
	}
	return b.found()
}

// bindNamedByTarget finds an import by the package name that its files declare.
func (g *Graph) bindNamedByTarget(b *Binding, f *File, n *Name) bool {
	for _, imported := range f.Imports {
		if imported.Flags&facts.NamedByTarget != 0 {
			if m := g.ResolveFrom(f, imported.Spec); len(m.Indexed) > 0 && g.Summary(m.Indexed[0]).Package == n.Text {
				b.addRest(m.value)
				return true
			}
		}
	}
	return false
}

func (g *Graph) bindOpens(b *Binding, f *File, scope facts.DeclID, n *Name, want facts.Want, certain *bool) bool {
	for _, o := range f.Opens {
		if o.Scope == scope && o.Flags&facts.Visible != 0 {
			g.bindOpen(b, open{f, o}, n, want, certain)
		}
	}
	return b.found()
}

// bindOpen adds what a wildcard import really holds under a name.
func (g *Graph) bindOpen(b *Binding, o open, n *Name, want facts.Want, certain *bool) {
	if o.Flags&facts.OnlyTypes != 0 && !mayBeType(n, want) {
		return
	}
	if m := o.file.memo(o.Target); m.valueDepth != 0 && m.value == Nothing {
		return // The name is part of this very import.
	}
	g.bindOpened(b, g.Eval(o.file, o.Target), n, want, certain)
}

func (g *Graph) bindOpened(b *Binding, target *Value, n *Name, want facts.Want, certain *bool) {
	for _, opened := range target.Parts() {
		var inner Binding
		switch {
		case opened.Kind == KindModule && opened.Module.Status == lang.Found:
			inner = *g.ModuleMember(opened.Module, n, want)
			*certain = *certain && g.isKnownInFull(opened.Module, 0)
			if opened.Module.Shared && len(inner.Targets) == 0 {
				continue // Opening a namespace does not open those inside it.
			}
		case opened.Type != nil:
			g.bindHit(&inner, g.TypeMember(opened.Type, n, want), opened)
		case opened.IsOutside() && n.Family.BaseLacks != nil && !opened.MayHave(n, want):
		default:
			*certain = false
		}
		b.Merge(&inner)
	}
}

func (g *Graph) opensEverywhere(fam *Family) []open {
	if !fam.everywhereLoaded {
		fam.everywhereLoaded = true
		for _, f := range g.Having(fam, facts.HasOpensEverywhere) {
			for _, o := range f.Opens {
				if o.Flags&facts.Everywhere != 0 {
					fam.everywhere = append(fam.everywhere, open{f, o})
				}
			}
		}
	}
	return fam.everywhere
}
