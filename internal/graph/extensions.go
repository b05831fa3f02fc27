package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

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

// withoutExtensions drops those that were found by name alone, with no receiver to extend.
func (g *Graph) withoutExtensions(targets []target) []target {
	return slices.DeleteFunc(slices.Clone(targets), func(t target) bool {
		return t.receiver == nil && g.Decl(t.symbol).Flags.Has(facts.Extension)
	})
}

// bindExtensions adds the functions declared for the receiver's type from outside it.
func (g *Graph) bindExtensions(b *binding, fam *family, receiver *value, n *name, want facts.Want) bool {
	if fam.Has(lang.LocalMethods) || want == facts.WantType && fam.Has(lang.Preprocessed) {
		return false
	}
	if fam.Has(lang.ScopedExtensions) {
		return g.bindScopedExtensions(b, fam, receiver, n, want)
	}
	var sure, possible []Symbol
	for _, s := range g.attachments(fam, n, nil).extensions {
		if !wants(want, g.Decl(s)) {
			continue
		}
		for _, owner := range g.owners(s).parts() {
			switch {
			case fam.Has(lang.Forwarding) && g.asAncestor(receiver, owner) == nil:
				b.gaps |= gapForeign // Its bounds may or may not hold.
			case owner.kind == kindTypeParam || owner.isNamed(fam.Tops) || g.asAncestor(receiver, owner) != nil:
				sure = append(sure, s)
			case owner.typ == nil && !fam.Has(lang.Untyped) && (receiver.typ == nil || len(g.outsideBases(receiver.typ)) > 0):
				possible = append(possible, s)
			case owner.kind == kindUnknown || owner.kind == kindVague:
				b.gaps |= gapUnlikely
			}
		}
	}
	weak := sure == nil
	if weak {
		sure = possible
	} else if possible != nil {
		b.gaps |= gapUnlikely
	}
	for _, s := range sure {
		g.bindDecl(b, target{symbol: s, receiver: receiver, weak: weak})
	}
	return len(sure) > 0
}
