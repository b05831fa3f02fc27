package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// bindScopedExtensions adds the extensions that may take the receiver, and reports whether one surely does.
func (g *Graph) bindScopedExtensions(b *Binding, fam *Family, receiver *Value, n *Name, want facts.Want) (sure bool) {
	if receiver.Kind == KindOutside && want == facts.WantAny {
		return false // It is the path of an import.
	}
	mayHaveMissed := false
	extensions, importsOutside := g.extensionsNamed(b.from, fam, n)
	for _, s := range extensions {
		if want == facts.WantFunction || !Wants(want, g.Decl(s)) {
			continue
		}
		given, isStandard := g.asValue(receiver), g.File(s.File).IsPrelude()
		fit := g.fit(fam, g.extended(s), given)
		// The prelude may join types that only have the same extensions.
		if isStandard && g.asAncestor(given, g.extended(s)) != nil {
			if fit = fitSurely; importsOutside {
				b.addRest(vague) // A library's function of a standard name probably does the same.
			}
		} else if isStandard && (fit == fitNever || importsOutside) {
			continue
		} else if fit == fitNever {
			mayHaveMissed = mayHaveMissed || g.mayBeCastFor(b, s, n, given)
			continue
		}
		certain := fit > fitPerhaps || given.Kind == kindClosure || given.Kind == KindInstance && g.extended(s).Kind == KindTypeParam
		isUntyped := !certain && given.Type == nil && given.Name == nil
		mayBeStandard := isUntyped && !isStandard && fam.IsCommonMember != nil && fam.IsCommonMember(n.Text)
		switch by := g.tierOf(b, s, n, given); {
		case by == outOfScope:
		case by == byMissedReceiver:
			mayHaveMissed = true
		case by == byLibraryReceiver || mayBeStandard:
			b.Gaps |= GapUnlikely
		case by == byUntypedReceiver:
			b.add(Target{Symbol: s, Receiver: given, Weak: true})
		default:
			b.add(Target{Symbol: s, Receiver: given, Weak: !certain, tier: by})
			sure = sure || certain
		}
	}
	if mayHaveMissed && !slices.ContainsFunc(b.Targets, func(t Target) bool { return !t.Weak && !g.File(t.Symbol.File).IsPrelude() }) {
		b.Gaps |= GapUnlikely
	}
	return sure
}

// mayBeCastFor reports whether a smart cast that was not followed could give a library's value an extension of a subtype.
func (g *Graph) mayBeCastFor(b *Binding, extension Symbol, n *Name, receiver *Value) bool {
	fam, extended := n.Family, g.extended(extension)
	return receiver.Kind == kindOutsideInstance && !fam.Has(lang.StaticExtensions) && extended.Name != receiver.Name &&
		g.asAncestor(extended, receiver) != nil && g.tierOf(b, extension, n, receiver) != outOfScope
}

// extended is a value of the type that an extension is declared for.
func (g *Graph) extended(s Symbol) *Value {
	return g.owners(s).each(func(v *Value) *Value { return g.instanceOf(g.File(s.File).Family, v) })
}

// withoutExtensions drops those that were found by name alone, with no receiver to extend.
func (g *Graph) withoutExtensions(targets []Target) []Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t Target) bool {
		return t.Receiver == nil && g.Decl(t.Symbol).Flags.Has(facts.Extension)
	})
}

// bindExtensions adds the functions declared for the receiver's type from outside it.
func (g *Graph) bindExtensions(b *Binding, fam *Family, receiver *Value, n *Name, want facts.Want) bool {
	if fam.Has(lang.LocalMethods) || want == facts.WantType && fam.Has(lang.QualifiedDefinitions) {
		return false
	}
	if fam.Has(lang.ScopedExtensions) {
		return g.bindScopedExtensions(b, fam, receiver, n, want)
	}
	var sure, possible []Symbol
	for _, s := range g.attachments(fam, n, nil).extensions {
		if !Wants(want, g.Decl(s)) {
			continue
		}
		for _, owner := range g.owners(s).Parts() {
			switch {
			case fam.Has(lang.BlanketImplementations) && g.asAncestor(receiver, owner) == nil:
				b.Gaps |= GapForeign // Its bounds may or may not hold.
			case owner.Kind == KindTypeParam || owner.isNamed(fam.Tops) || g.asAncestor(receiver, owner) != nil:
				sure = append(sure, s)
			case owner.Type == nil && !fam.Has(lang.Untyped) && (receiver.Type == nil || len(g.OutsideBases(receiver.Type)) > 0):
				possible = append(possible, s)
			case owner.Kind == KindUnknown || owner.Kind == KindVague:
				b.Gaps |= GapUnlikely
			}
		}
	}
	weak := sure == nil
	if weak {
		sure = possible
	} else if possible != nil {
		b.Gaps |= GapUnlikely
	}
	for _, s := range sure {
		g.bindDecl(b, Target{Symbol: s, Receiver: receiver, Weak: weak})
	}
	return len(sure) > 0
}
