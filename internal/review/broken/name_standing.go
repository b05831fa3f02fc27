package broken

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/words"
)

// mayComeFromElsewhere reports whether a removed name is only spelt in a string, or its type may now have it from a library:
// the type has a new base, or its own code still asks for the name.
func (c *Checker) mayComeFromElsewhere(w withdrawal, ref *graph.Reference) bool {
	isOwnUse := c.head.Path(ref.From) == c.base.Path(w.symbol) && c.base.MayInherit(w.symbol)
	return w.Cause == answer.SymbolRemoved && (ref.Use == facts.UseText || isOwnUse || c.hasNewBase(w))
}

// standingAfter says how sure it is that a withdrawal breaks a reference of its name. It is Sound if the two are unrelated.
func (c *Checker) standingAfter(w withdrawal, ref, before *graph.Reference) check.Standing {
	meantIt := before != nil && slices.Contains(before.Bound, w.symbol)
	wasBound := meantIt && !before.IsGuess
	switch {
	case ref.Standing >= check.Unbound && c.isDroppedImport(w, ref):
		return check.Sound // The file's own scope decides.
	case c.isIdleImport(ref), c.onlyStoodInForTests(w, ref):
		return check.Sound
	case ref.IsExcused && c.isKey(w) && wasBound:
		return check.Suspect
	case ref.IsExcused && c.isKey(w):
		return check.Unchecked
	case ref.Standing >= check.Unbound && (wasBound || slices.Contains(ref.Containers, w.container)):
		return c.standingOverLibrary(w, ref)
	case ref.Standing >= check.Suspect:
		return check.Sound // It has a fault of its own.
	case wasBound && ref.Use != facts.UseText && (c.stranded[ref.From.File] && c.diff.AtBase(int(w.symbol.File)).Gone() || c.wasOnlySupplier(w)):
		return check.Broken
	case wasBound && ref.Use != facts.UseText && len(ref.Bound) == 0 && c.emptiesNamespace(w):
		return c.standingInEmptied(w)
	case !meantIt && !ref.MayBeOurs || c.head.Tree().Files[ref.From.File].Language.Family != c.familyOf(w):
		return check.Sound
	case ref.MayBeOurs && !ref.HasCatchAll && c.isProbablyLost(w, ref, wasBound):
		return check.Suspect
	case meantIt || c.diff.IsNew(placeOf(ref)) && c.base.Decl(w.symbol).Kind != facts.KindAlias || c.mayReach(ref, w):
		return check.Unchecked
	}
	return check.Sound // The base's doubts about the symbol cover it.
}

func (c *Checker) familyOf(w withdrawal) *lang.Family {
	return c.base.Tree().Files[w.symbol.File].Language.Family
}

// isKey reports whether what was withdrawn is a key of a literal, which the head may have without declaring it.
func (c *Checker) isKey(w withdrawal) bool {
	return c.base.Decl(w.symbol).Flags.Has(facts.Hidden) && c.base.Decl(w.symbol).Parent != 0
}

// onlyStoodInForTests recognises a test's function that hid another from the product, as a mock of a built-in function does.
func (c *Checker) onlyStoodInForTests(w withdrawal, ref *graph.Reference) bool {
	return c.familyOf(w).Has(lang.RootSpace) && c.familyOf(w).Has(lang.Untyped) && c.base.Decl(w.symbol).Kind == facts.KindFunction &&
		c.base.Tree().Files[w.symbol.File].Test && !c.head.Tree().Files[ref.From.File].Test
}

// isIdleImport recognises an import that nothing in its file uses, that loads nothing and that no compiler checks: a stale use in PHP.
func (c *Checker) isIdleImport(ref *graph.Reference) bool {
	const inert = facts.Optional | facts.TypesOnly
	file := &c.head.Tree().Files[ref.From.File]
	isInert := func(i facts.Import) bool { return int(i.Line) == ref.Line && i.Flags&inert == inert }
	return ref.Use == facts.UseImport && file.Has(lang.Untyped) && slices.ContainsFunc(file.Summary.Imports, isInert) &&
		!slices.ContainsFunc(c.head.NamesOfIn(ref.From.File, ref.Key), func(other graph.Reference) bool { return other.Use != facts.UseImport })
}

func (c *Checker) isDroppedImport(w withdrawal, ref *graph.Reference) bool {
	file, _ := c.diff.FileAtHead(int(w.symbol.File))
	return c.base.Decl(w.symbol).Kind == facts.KindAlias && int(ref.From.File) == file
}

// wasOnlySupplier covers a private method. For all that the graph knows, a library could supply the name;
// but where members are declared, an unchanged class cannot have gained it that way.
func (c *Checker) wasOnlySupplier(w withdrawal) bool {
	d, family := c.base.Decl(w.symbol), c.familyOf(w)
	if family.Has(lang.Untyped) || d.Kind != facts.KindMethod || !d.Flags.Has(facts.Private) || d.Flags.Has(facts.Overrides|facts.Hidden) {
		return false
	}
	base := w.Change.Base
	if class := base.Parent; class.IsFile() || !class.Unchanged() || class.Decl.Flags.Has(facts.Partial) {
		return false
	}
	// A new import may bring the name in, and the name may still be declared where a call is not certain to bind.
	isBuiltin := family.IsBuiltin != nil && family.IsBuiltin(base.Name)
	return base.Side.Symbols()[0].Unchanged() && len(c.head.Named(base.Name)) == 0 && !isBuiltin
}

// isProbablyLost covers a reference that cannot be checked, to a name that only the withdrawn symbol had.
func (c *Checker) isProbablyLost(w withdrawal, ref *graph.Reference, wasBound bool) bool {
	d, family := c.base.Decl(w.symbol), c.familyOf(w)
	if isEveryday(family, ref.Key) || d.Flags.Has(facts.Hidden|facts.Overrides) || c.base.Name(w.symbol) != ref.Key || c.head.IsDeclared(ref.Key) {
		return false
	}
	_, isMember := c.base.TypeOfMember(w.symbol)
	isFoundByName := isMember || family.Has(lang.Outline)
	isTelling := isFoundByName && len(words.Of(ref.Key)) > 1 && ref.Use <= facts.UseQualifier && !c.base.IsTestCode(w.symbol)
	isOutOfReach := c.isKeptToItself(w) && c.head.Path(ref.From) != c.base.Path(w.symbol)
	isOnlyGuessed := !wasBound && (!isTelling || isOutOfReach || !c.mayReach(ref, w))
	// What a library calls by its name, it may also define.
	isLibrarys := func(d graph.Doubt) bool {
		return (d.Weight == graph.Expected || !wasBound && d.Rule != "") && d.Reason == answer.LanguageGap && !d.IsEntry
	}
	return !isOnlyGuessed && (w.Cause == answer.SymbolRenamed || !slices.ContainsFunc(c.base.Doubts(w.symbol), isLibrarys))
}

// isEveryday reports whether the standard library has a name.
func isEveryday(family *lang.Family, name string) bool {
	return family.IsCommonMember != nil && family.IsCommonMember(name) || family.IsBuiltin != nil && family.IsBuiltin(name)
}

// mayReach reports whether a kept line was taken for a use of the symbol at base, if only by a guess.
func (c *Checker) mayReach(ref *graph.Reference, w withdrawal) bool {
	places, known := c.usedAt[w.symbol]
	if !known {
		places = map[diff.Place]bool{}
		for use := range c.base.EachUse(w.symbol) {
			if at, kept := c.diff.Follow(use.From.File, use.Line); kept {
				places[at] = true
			}
		}
		c.usedAt[w.symbol] = places
	}
	return places[placeOf(ref)]
}

// isKeptToItself reports whether a withdrawn member could not be called on a receiver from elsewhere.
func (c *Checker) isKeptToItself(w withdrawal) bool {
	flags := c.base.Decl(w.symbol).Flags
	return flags.Has(facts.Private|facts.Protected) || c.familyOf(w).Has(lang.ImplicitSelf) && !flags.Has(facts.Exported)
}
