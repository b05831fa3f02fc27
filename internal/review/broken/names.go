package broken

import (
	"maps"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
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
