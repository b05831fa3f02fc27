package broken

import (
	"maps"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

// disturbedNames lists the mentions of what the change withdrew, and of the functions whose signatures it altered.
func (c *Checker) disturbedNames() []graph.Reference {
	refs := c.disturbedByDroppedImports()
	for _, change := range c.scope.Changes {
		if withdrawsName(change) {
			c.withdrawSymbol(change)
		}
		refs = append(refs, c.disturbedByResults(change)...)
		refs = append(refs, c.guessedMisfits(change)...)
		refs = append(refs, c.disturbedByLocals(change)...)
		for _, callee := range alteredCallees(change) {
			c.alterations[callee.Ref] = change
			refs = append(refs, c.head.NamesBoundTo(callee.Ref)...)
		}
	}
	for _, f := range c.scope.Files {
		if len(f.Base.Symbols()) > 0 && len(f.Head.Symbols()) > 0 {
			refs = append(refs, c.disturbedByScope(f)...)
			refs = append(refs, c.head.OutOfScopeIn(int32(f.Head.Index))...)
			refs = append(refs, c.disturbedByBuild(f)...)
			refs = append(refs, c.disturbedByAccess(f)...)
		}
	}
	for _, change := range c.scope.Changes {
		c.withdrawInherited(change)
	}
	for _, name := range slices.Sorted(maps.Keys(c.withdrawn)) {
		isEmptied := slices.ContainsFunc(c.withdrawn[name], c.emptiesNamespace)
		for _, ref := range c.head.NamesOf(name) {
			// The import of a deleted module can look like a library's.
			if (isEmptied || c.stranded[ref.From.File]) && ref.Standing == check.Sound && len(ref.Bound) == 0 {
				ref.Standing, ref.Problem = check.Unchecked, "is imported from outside the repository"
			}
			ref.OnUnknown = ref.OnUnknown && !isEmptied // It is the namespace that has become unknown.
			// A package of the repository that is deleted whole looks like a library too.
			usedGoneFile := func(w withdrawal) bool { return c.gone[c.base.Path(w.symbol)] != nil && c.mayReach(&ref, w) }
			if ref.Standing == check.Unchecked && !ref.MayBeOurs && !isEmptied {
				ref.MayBeOurs = slices.ContainsFunc(c.withdrawn[name], usedGoneFile)
			}
			refs = append(refs, ref)
		}
	}
	return refs
}

// disturbedByScope lists the names that may have counted on an import which a file has dropped.
func (c *Checker) disturbedByScope(f *diff.File) (refs []graph.Reference) {
	file := int32(f.Head.Index)
	for _, name := range c.withdrawHidden(f) {
		refs = append(refs, c.head.NamesOfIn(file, name)...)
	}
	opens := c.base.Facts(f.Base.Index).Opens
	isDropped := func(old facts.Import) bool {
		return !slices.ContainsFunc(f.Head.File.Summary.Imports, func(now facts.Import) bool { return now.Spec == old.Spec })
	}
	mayHaveLostOne := len(c.head.Facts(f.Head.Index).Opens) < len(opens) || slices.ContainsFunc(f.Base.File.Summary.Imports, isDropped)
	if len(opens) == 0 || !mayHaveLostOne {
		return refs
	}
	// A wildcard may have supplied any name, here and wherever the file passed it on.
	refs = append(refs, c.head.NamesIn(file, check.AllLines)...)
	if slices.ContainsFunc(opens, func(o facts.Open) bool { return o.Flags&facts.Reexported != 0 }) {
		for _, site := range c.head.Importers(f.Head.Index) {
			refs = append(refs, c.head.NamesIn(int32(site.File), func(line int) bool { return line >= site.Line })...)
		}
	}
	return refs
}

// alteredCallees returns the symbols at head whose users the change puts at risk: one with a new signature,
// a new constructor, a class whose generated constructor takes a changed field, or the overloads that a removed one leaves behind.
func alteredCallees(change *diff.Change) []*diff.Symbol {
	latest := change.Latest()
	var altered []*diff.Symbol
	if change.Kind == result.Signature || change.Kind == result.Added && latest.Decl.Kind == facts.KindConstructor {
		altered = append(altered, change.Head)
	}
	switch class := latest.Parent; {
	case latest.Decl.Kind.IsFunction() && change.Kind == result.Removed:
		return change.Base.Overloads()
	case latest.Decl.Kind != facts.KindField || class.Partner == nil:
	case change.Head == nil:
		altered = append(altered, class.Partner)
	default:
		altered = append(altered, class)
	}
	return altered
}

func (c *Checker) lossOfName(ref, before *graph.Reference) (loss, bool) {
	if ref.Standing >= check.Unbound && ref.Cause != answer.Undefined {
		return c.lossOfFit(ref, before)
	}
	if lost, isLost := c.lossOfScope(ref, before); isLost {
		return lost, true
	}
	if lost, isLost := c.lossOfLocal(ref, before); isLost {
		return lost, true
	}
	var likeliest loss
	for _, w := range c.withdrawn[ref.Key] {
		standing := c.standingAfter(w, ref, before)
		if standing == check.Suspect && c.mayComeFromElsewhere(w, ref) {
			standing = check.Unchecked
		}
		if standing > likeliest.standing {
			likeliest = loss{w.Blame, int(w.symbol.File), standing}
		}
	}
	wasLibrarys := before != nil && before.Standing == check.Unchecked && !before.MayBeOurs
	if likeliest.standing == check.Sound && wasLibrarys && ref.Standing == check.Broken && len(ref.Bound) == 0 {
		return ownFault(ref), true
	}
	return likeliest, likeliest.standing != check.Sound
}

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

// lossOfFit blames a use that binds and does not fit on the change to what it binds to.
func (c *Checker) lossOfFit(ref, before *graph.Reference) (loss, bool) {
	lost := ownFault(ref)
	if lost.standing == check.Unbound {
		lost.standing = check.Broken
	}
	for i := 0; before != nil && i < len(before.Bound); i++ {
		if change := c.changeOf[before.Bound[i]]; change != nil && (change.Kind == result.Removed || isUnmadeConstructor(change)) {
			lost.Blame = c.blameWithdrawal(change)
			return lost, true
		}
	}
	for _, s := range ref.Bound {
		if change := c.alterations[s]; change != nil {
			lost.Target, lost.Change = c.head.ID(s), change
			return lost, true
		}
	}
	return lost, false
}

// isKeptToItself reports whether a withdrawn member could not be called on a receiver from elsewhere.
func (c *Checker) isKeptToItself(w withdrawal) bool {
	flags := c.base.Decl(w.symbol).Flags
	return flags.Has(facts.Private|facts.Protected) || c.familyOf(w).Has(lang.ImplicitSelf) && !flags.Has(facts.Exported)
}
