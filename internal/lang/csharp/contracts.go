package csharp

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// accessOf leaves what is internal open, since an assembly may name its friends.
func accessOf(n syntax.Node, flags facts.Flags) facts.Access {
	switch {
	case flags.Has(facts.Private):
		return facts.TypeAccess
	case flags.Has(facts.Protected) && !hasModifier(n, "internal"):
		return facts.HeirAccess
	}
	return facts.OpenAccess
}

// requirement is the contract of a member that has no code.
func (x *extractor) requirement(n syntax.Node) facts.Contract {
	isOwnedByInterface := hasModifier(n, "static") || hasModifier(n, "partial") || hasModifier(n, "extern")
	if hasModifier(n, "abstract") || x.class.isInterface && !isOwnedByInterface {
		return facts.Required
	}
	return 0
}
