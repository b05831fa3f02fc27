package link

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// byFit sets apart the calls of a library's method whose arguments suit another of its overloads than s.
func (g *Graph) byFit(virtual *virtualMentions, s Symbol, owner *resolve.Type) (fitting, others *Mentions) {
	if !g.isOneOfOverloads(virtual.VirtualKey, s, owner) {
		return &virtual.Mentions, nil
	}
	fitting, others = &Mentions{}, &Mentions{}
	for _, m := range virtual.List {
		if g.fitsCall(g.File(m.From.File), m.Site, s) {
			fitting.List = append(fitting.List, m)
		} else {
			others.List = append(others.List, m)
		}
	}
	return fitting, others
}

// isOneOfOverloads reports whether a key names no member of ours, and s has namesakes that its mentions may mean.
func (g *Graph) isOneOfOverloads(key resolve.VirtualKey, s Symbol, owner *resolve.Type) bool {
	return key.Member == (Symbol{}) && owner != nil && g.FamilyOfType(owner).Has(lang.TypedOverloads) &&
		resolve.IsMethod(g.Decl(s)) && len(g.TypeMember(owner, g.NameOf(s), facts.WantFunction).Members) > 1
}

func (g *Graph) fitsCall(f *resolve.File, site *facts.Site, s Symbol) bool {
	_, call := f.Mentioned(site)
	return call == nil || g.IsLikeliestOverload(s, f.Arguments(call))
}
