package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// reach says whether the mentions behind a virtualKey can run a member.
type reach uint8

const (
	reachesNever reach = iota
	// reachesPerhaps is a structural match that cannot be confirmed.
	reachesPerhaps
	reachesByDispatch
)

// dispatch judges whether a call on key's receiver can run s, a member of owner.
func (g *Graph) dispatch(key resolve.VirtualKey, s Symbol, owner *resolve.Type) reach {
	fam := g.FamilyOfType(owner)
	if key.Member == s || g.Decl(s).Flags.Has(facts.Private) && key.Member != (Symbol{}) {
		return reachesNever
	}
	if key.Member != (Symbol{}) && fam.Has(lang.Overloads) && !g.mayOverride(s, owner, key.Member) || !g.MayImplement(s, key) {
		return reachesNever
	}
	structural := key.Type != nil && g.HasFlag(key.Type, facts.Structural)
	if key.Type != nil && (key.Super || !structural) && g.Inherits(key.Type, owner) {
		return reachesNever
	}
	if key.Super && g.Inherits(owner, key.Type) {
		return reachesNever
	}
	isReceiver := func(t *resolve.Type) bool {
		if key.Type == nil {
			return slices.ContainsFunc(g.OutsideBases(t), func(base *resolve.Value) bool {
				return base.Name == key.Outside && (key.Argument == nil || len(base.Args) > 0)
			})
		}
		// A record's fields are mostly data, so shape alone makes no accessor stand behind one.
		declared := !fam.Has(lang.DataShapes) || key.Member != (Symbol{}) && !g.Decl(s).Flags.Has(facts.Getter|facts.Setter)
		return g.Inherits(t, key.Type) || structural && declared && g.Satisfies(t, key.Type)
	}
	isLikely := func(t *resolve.Type) bool {
		return !fam.Has(lang.ExactGenerics) || !g.IsUnlikelyImplementation(s, t, key)
	}
	best := reachesNever
	if isReceiver(owner) {
		if isLikely(owner) {
			return reachesByDispatch
		}
		best = reachesPerhaps
	}
	// A subtype may join the member's type to the receiver's, as a mixin does.
	inheritsMember := func(t *resolve.Type) bool {
		return key.Super || slices.ContainsFunc(g.TypeMember(t, g.NameOf(s), facts.WantAny).Members, func(m resolve.Member) bool { return m.Symbol == s })
	}
	for _, sub := range g.LineOfDescent(owner)[1:] {
		if isReceiver(sub) && inheritsMember(sub) {
			if isLikely(sub) {
				return reachesByDispatch
			}
			best = reachesPerhaps
		}
	}
	if structural && fam.Has(lang.Untyped) {
		return reachesPerhaps
	}
	return best
}

// mayOverride is false for an overload: one whose parameters differ, or that leaves the other in place.
func (g *Graph) mayOverride(s Symbol, owner *resolve.Type, other Symbol) bool {
	if !resolve.IsMethod(g.Decl(s)) || !resolve.IsMethod(g.Decl(other)) {
		return resolve.IsMethod(g.Decl(s)) == resolve.IsMethod(g.Decl(other)) || slices.Contains(g.OtherNames(g.NameOf(s)), g.NameOf(other))
	}
	remains := func(m resolve.Member) bool { return m.Symbol == other }
	return g.SameParameters(other, s) &&
		(g.HasVariants(owner) || !slices.ContainsFunc(g.TypeMember(owner, g.NameOf(other), facts.WantFunction).Members, remains))
}

// Implementations lists the members that a virtual mention may run in place of its own.
func (g *Graph) Implementations(key resolve.VirtualKey, n *resolve.Name) []Symbol {
	return slices.DeleteFunc(g.Declarations(n.Family, n), func(s Symbol) bool {
		owner := g.OwnerType(s)
		if owner == nil {
			return !g.implementsOutside(key, s)
		}
		return g.Decl(s).Flags.Has(facts.Hidden) || g.dispatch(key, s, owner) != reachesByDispatch
	})
}

// implementsOutside reports whether s, a method of no type of ours, implements the member of an interface that key names.
func (g *Graph) implementsOutside(key resolve.VirtualKey, s Symbol) bool {
	if key.Type == nil || key.Member == (Symbol{}) || !g.IsInterface(key.Type) {
		return false
	}
	return slices.Contains(g.ImplementedTypes(s), g.OwnerType(key.Member))
}

// fewReceivers is the number of receivers up to which judging each is quicker than finding those that matter.
const fewReceivers = 32

// virtualAround leaves out the mentions whose receiver has no subtype in common with owner.
func (g *Graph) virtualAround(links *NameLinks, owner *resolve.Type) (around []*virtualMentions) {
	if len(links.virtual) <= fewReceivers {
		return links.virtual
	}
	if links.byReceiver == nil {
		links.byReceiver = map[*resolve.Type][]int{}
		for i, virtual := range links.virtual {
			t := virtual.Type
			if t != nil && g.HasFlag(t, facts.Structural) {
				t = nil
			}
			links.byReceiver[t] = append(links.byReceiver[t], i)
		}
	}
	positions := slices.Clone(links.byReceiver[nil])
	for _, relative := range g.Relatives(owner) {
		positions = append(positions, links.byReceiver[relative]...)
	}
	slices.Sort(positions)
	for _, i := range positions {
		around = append(around, links.virtual[i])
	}
	return around
}
