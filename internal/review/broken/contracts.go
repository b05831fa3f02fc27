package broken

import (
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// disturbedContracts checks the types whose members or bases changed, and their heirs.
func (c *Checker) disturbedContracts() (refs []graph.Reference) {
	seen := map[*diff.Symbol]bool{}
	for _, change := range c.scope.Changes {
		for _, t := range reshapedTypes(change) {
			if t != nil && !seen[t] {
				seen[t] = true
				refs = append(refs, c.head.ContractsUnder(t.Ref)...)
			}
		}
	}
	return refs
}

// reshapedTypes returns the symbols at head that a change may give other members or bases. Any of them may be nil.
func reshapedTypes(change *diff.Change) (types []*diff.Symbol) {
	base, head := change.Base, change.Head
	if change.Kind == result.Modified && !head.Decl.Kind.HasMembers() && base.Decl.Contract == head.Decl.Contract {
		return nil
	}
	if head != nil {
		types = append(types, head, head.Parent)
	}
	if base != nil && base.Parent != nil {
		types = append(types, base.Parent.Partner)
	}
	return types
}

// lossOfContract blames the change for a kept line that fares worse than it did. What was sound at base is no reference there.
func (c *Checker) lossOfContract(ref, before *graph.Reference) (loss, bool) {
	lost := ownFault(ref)
	if len(ref.Bound) > 0 {
		lost.Target = c.head.ID(ref.Bound[0])
	}
	wasBetter := before == nil || before.Standing == check.Unchecked && ref.Standing == check.Broken
	return lost, wasBetter && !c.diff.IsNew(placeOf(ref)) && !isSample(c.head, ref)
}
