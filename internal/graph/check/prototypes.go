package check

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// checkPrototype finds a call of a function that has prototypes left, and no definition.
func (g *Graph) checkPrototype(ref *Reference, s Symbol) {
	n, d := g.NameOf(s), g.Decl(s)
	isDefinition := func(other Symbol) bool {
		return g.OwnerType(other) == g.OwnerType(s) && !g.Decl(other).Flags.Has(facts.Abstract|facts.FileLocal)
	}
	needsOne := d.Flags.Has(facts.Abstract) && !d.Flags.Has(facts.FileLocal) && !d.Contract.Has(facts.Required)
	if !needsOne || ref.Standing == Unbound || slices.ContainsFunc(g.Declarations(n.Family, n), isDefinition) {
		return
	}
	if g.mayBeDefinedUnseen(ref, s) {
		ref.Standing, ref.Problem, ref.MayBeOurs = Unchecked, "is declared, and defined in no code that was read", true
		return
	}
	ref.Containers, ref.MayBeStandard = []string{g.Container(s)}, isStandardName(n)
	ref.fail(Unbound, answer.Undefined, fmt.Sprintf("uses %s, which is declared and never defined", n.Text))
}

// mayBeDefinedUnseen reports whether unread code or a macro may define a function. A call on an unknown value defines nothing.
func (g *Graph) mayBeDefinedUnseen(ref *Reference, s Symbol) bool {
	miss := g.missOf(ref, ref.From)
	for _, d := range g.Doubts(s) {
		if !d.Call || d.Reason != answer.PossibleUse || !g.IsMember(s) {
			miss.DefinedBy = append(miss.DefinedBy, d.Evidence.Path)
		}
	}
	closer, hasOne := g.FamilyOf[s.File].Resolver.(lang.Closer)
	return miss.DefinedBy != nil && (!hasOne || !closer.Lacks(miss))
}
