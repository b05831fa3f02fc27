package lang

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// IsInType reports whether a declaration is a type, or stands in one.
func (p Place) IsInType() bool {
	return p.isWithin(func(d *facts.Decl) bool { return d.Kind.HasMembers() })
}

// IsInHeir reports whether a declaration is in a type that takes code from a base, or may in another of its parts.
func (p Place) IsInHeir() bool {
	bringsCode := func(base facts.Operand) bool { return !base.Flags.Has(facts.Promised) }
	return p.isWithin(func(d *facts.Decl) bool {
		return d.Flags.Has(facts.Partial) || slices.ContainsFunc(p.File.Operands(d.Bases), bringsCode)
	})
}

func (p Place) isWithin(matches func(*facts.Decl) bool) bool {
	for d := p.Decl; d != &p.File.Decls[0]; d = &p.File.Decls[d.Parent] {
		if matches(d) {
			return true
		}
	}
	return false
}

// IsCalledOn reports whether a method is selected right from the name, which is then no package.
func (m *Miss) IsCalledOn() bool {
	exprs := m.From.File.Exprs
	return slices.ContainsFunc(exprs, func(e facts.Expr) bool {
		return e.Op == facts.OpMember && e.Want == facts.WantFunction && &exprs[e.X] == m.Expr
	})
}
