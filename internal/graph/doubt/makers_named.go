package doubt

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// IsMadeByName reports whether some code spells out a name to make a member of one of the types: has_many :orders.
// With asData, so does code that leaves the type unsaid, as that of a column does.
func (g *Graph) IsMadeByName(fam *resolve.Family, name string, types []*resolve.Type, asData bool) bool {
	isAmong := func(receiver *resolve.Value) bool { return slices.Contains(types, g.MemberHolder(receiver)) }
	return slices.ContainsFunc(g.makersFitting(fam, name, facts.DefinesMember), func(m makerSite) bool {
		isSpelt := m.Prefix == name && m.Suffix == name
		return isSpelt && (asData && m.Receiver == 0 || slices.ContainsFunc(g.Eval(m.file, m.Receiver).Parts(), isAmong))
	})
}
