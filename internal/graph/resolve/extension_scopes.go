package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// tier is the way by which an extension comes into scope. Of two that fit, the one of the lower tier is called.
type tier uint8

const (
	// anyTier is for what is no extension, or is in scope in a way that is not ranked.
	anyTier tier = iota
	byBlock
	byReceiver
	byImport
	byPackage
	byWildcard
	// byUntypedReceiver needs an implicit receiver of unknown type to be one that declares the extension.
	byUntypedReceiver
	// byLibraryReceiver needs the same of one that a library supplies, which is seldom so.
	byLibraryReceiver
	// byMissedReceiver needs an implicit receiver that we know nothing of.
	byMissedReceiver
	outOfScope
)

func (a *Overload) isTriedBefore(b *Overload) bool {
	return a.Rank == b.Rank && a.tier != anyTier && a.tier < b.tier
}

// tierOf says how the mention that is being bound can see an extension under a name.
func (g *Graph) tierOf(b *Binding, extension Symbol, n *Name, receiver *Value) tier {
	from, f, d := b.from, g.File(extension.File), g.Decl(extension)
	switch {
	case f.Family.Has(lang.StaticExtensions):
		return g.tierOfStatic(b, extension, receiver)
	case from == nil || f.IsPrelude():
		return anyTier
	case from != f && d.Flags.Has(facts.Private|facts.FileLocal|facts.Local):
		return outOfScope
	case d.Flags.Has(facts.Local):
		if b.at != nil && !from.encloses(d.Parent, facts.DeclID(b.at.N)) {
			return outOfScope
		}
		return byBlock
	}
	var imported, opened Binding
	g.bindTopLevel(&imported, from, nil, n, facts.WantAny)
	isIt := func(t Target) bool { return t.Symbol == extension }
	switch {
	case d.Parent != 0 && b.at == nil:
		return anyTier
	case d.Parent != 0:
		return g.tierOfMember(from, b.at, n, extension)
	case slices.ContainsFunc(imported.Targets, isIt):
		return byImport
	case g.Home(f) == g.Home(from):
		return byPackage
	}
	if g.bindOpens(&opened, from, 0, n, facts.WantAny, new(bool)); slices.ContainsFunc(opened.Targets, isIt) {
		return byWildcard
	}
	return outOfScope
}

func (f *File) encloses(outer, inner facts.DeclID) bool {
	for inner > outer {
		inner = f.Decls[inner].Parent
	}
	return inner == outer
}

// tierOfMember looks among the implicit receivers of a mention, and the objects that it imports from, for one that declares an extension.
func (g *Graph) tierOfMember(f *File, mention *facts.Expr, n *Name, extension Symbol) tier {
	owner, nearest := g.TypeAt(g.File(extension.File).Symbol(g.Decl(extension).Parent)), byMissedReceiver
	for _, receiver := range g.implicitReceivers(f, mention) {
		for _, part := range receiver.each(g.withinBound).Parts() {
			switch {
			case part.Type != nil && g.lends(part.Type, owner, extension):
				return byReceiver
			case part.Kind == KindUnknown && !part.isTop():
				nearest = byUntypedReceiver
			case part.Kind == KindVague:
				nearest = min(nearest, byLibraryReceiver)
			}
		}
	}
	isLender := func(v *Value) bool { return v.Type != nil && g.lends(v.Type, owner, extension) }
	for _, d := range f.named(n) {
		if imported := &f.Exprs[d.Value]; d.Kind == facts.KindAlias && imported.Op == facts.OpMember {
			if slices.ContainsFunc(g.Eval(f, imported.X).Parts(), isLender) {
				return byImport
			}
		}
	}
	return nearest
}

func (g *Graph) withinBound(v *Value) *Value {
	if v.Kind == KindTypeParam {
		return g.bound(v)
	}
	return v
}

// lends reports whether a receiver has an extension of owner: in itself, in a companion, or as an override in a subtype.
func (g *Graph) lends(receiver, owner *Type, extension Symbol) bool {
	if g.Decl(extension).Flags.Has(facts.Overrides) && slices.Contains(g.Relatives(owner), receiver) {
		return true
	}
	return slices.ContainsFunc(g.Ancestry(receiver), func(t *Type) bool {
		return t == owner || g.Inherits(g.asValue(g.typeOf(t.Instance)).Type, owner)
	})
}

// extensionsNamed lists the extensions that a name may mean in a file: ours, those imported as it, and the prelude's.
// It also reports whether the file imports the name from a library.
func (g *Graph) extensionsNamed(from *File, fam *Family, n *Name) (all []Symbol, importsOutside bool) {
	all = slices.Clone(g.attachments(fam, n, nil).extensions)
	var imported Binding
	if from != nil {
		g.bindTopLevel(&imported, from, nil, n, facts.WantAny)
	}
	for _, t := range imported.Targets {
		if g.Decl(t.Symbol).Flags.Has(facts.Extension) {
			all = AppendNew(all, t.Symbol)
		}
	}
	prelude := g.preludeOf(fam)
	for id, d := range prelude.named(n) {
		if d.Flags.Has(facts.Extension) {
			all = AppendNew(all, prelude.Symbol(id))
		}
	}
	return all, imported.Rest != nil
}

// IsScopedExtension reports whether s applies only where it is in scope.
func (g *Graph) IsScopedExtension(s Symbol) bool {
	return g.Decl(s).Flags.Has(facts.Extension) && g.File(s.File).Family.Has(lang.ScopedExtensions)
}
