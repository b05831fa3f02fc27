package broken

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// disturbedConversions checks the uses of an interface that asks for something new, and of a type that offers less.
func (c *Checker) disturbedConversions() (refs []graph.Reference) {
	seen := map[graph.Symbol]bool{}
	for _, change := range c.scope.Changes {
		if t, isReshaped := c.reshapedType(change); isReshaped && !seen[t] {
			seen[t] = true
			refs = append(refs, c.head.ConversionsAround(t)...)
		}
	}
	return refs
}

func (c *Checker) reshapedType(change *diff.Change) (graph.Symbol, bool) {
	base, head := change.Base, change.Head
	switch {
	case base != nil && head != nil && head.Decl.Kind.IsType():
		return head.Ref, base.Decl.Bases.Len != head.Decl.Bases.Len
	case change.Latest().Decl.Kind != facts.KindMethod || change.Kind == result.Modified:
		return graph.Symbol{}, false
	case base == nil:
		return head.Parent.Ref, head.Parent.Decl.Flags.Has(facts.Structural)
	}
	if owner, isMember := c.base.TypeOfMember(base.Ref); isMember {
		return c.diff.SymbolAtHead(owner)
	}
	return graph.Symbol{}, false
}
