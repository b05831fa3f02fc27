package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// BasesThatMayHave is OutsideBases, without those of the platform that are known to lack a member.
func (g *Graph) BasesThatMayHave(t *Type, n *Name, want facts.Want) []*Value {
	if n.Family.BaseLacks == nil {
		return g.OutsideBases(t)
	}
	var bases []*Value
	for _, a := range g.Ancestry(t) {
		bases = append(bases, g.Bases(a)...)
	}
	if t.isTooDeep {
		bases = append(bases, unknown)
	}
	return slices.DeleteFunc(bases, func(base *Value) bool { return !base.MayHave(n, want) })
}

// MayHave reports whether a base is outside the repository, and may have a member.
func (v *Value) MayHave(n *Name, want facts.Want) bool {
	fam := n.Family
	switch {
	case v.Type != nil:
		return false
	case fam.BaseLacks == nil:
		return !v.isNamed(fam.InertBases)
	}
	return v.Name == nil || !fam.BaseLacks(v.Path, n.Text, want)
}
