package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// AsQualifier returns what a name before a dot means. That is a type, where a value of the same name leads only to static members.
func (g *Graph) AsQualifier(f *File, site *facts.Site, targets []Target) []Target {
	e := &f.Exprs[site.Expr]
	if !f.Family.Has(lang.StaticsNeedType) || site.Use != facts.UseQualifier || e.Op != facts.OpName || len(targets) == 0 {
		return targets
	}
	value := g.Eval(f, site.Expr)
	if value.Kind != KindInstance || value.Type.Name != f.Name(e.Name) {
		return targets
	}
	mayNeedValue := func(member facts.ExprID) bool {
		found := g.Bind(f, member).Targets
		return len(found) == 0 || slices.ContainsFunc(found, func(t Target) bool {
			return !g.Decl(t.Symbol).Flags.Has(facts.Static) && !g.Decl(t.Symbol).Kind.IsType()
		})
	}
	if members := f.selectedFrom(site); len(members) == 0 || slices.ContainsFunc(members, mayNeedValue) {
		return targets
	}
	return []Target{{Symbol: value.Type.Symbol}}
}

// A qualifier is a name on a line.
type qualifier struct {
	name facts.ExprID
	line uint32
}

func (f *File) selectedFrom(site *facts.Site) []facts.ExprID {
	if f.selected == nil {
		f.selected = map[qualifier][]facts.ExprID{}
		for i := range f.Sites {
			id, _ := f.Mentioned(&f.Sites[i])
			if f.Exprs[id].Op == facts.OpApply {
				id = f.Exprs[id].X
			}
			if e := &f.Exprs[id]; e.Op == facts.OpMember && f.Exprs[e.X].Op == facts.OpName {
				at := qualifier{e.X, f.Sites[i].Line}
				f.selected[at] = append(f.selected[at], id)
			}
		}
	}
	return f.selected[qualifier{site.Expr, site.Line}]
}
