package check

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// isUnimported reports whether a bare name binds only because the prelude describes a library's function of that name: useState.
// That serves the builds which import it unasked, and no other.
func (g *Graph) isUnimported(f *resolve.File, site *facts.Site, b *resolve.Binding) bool {
	if !f.Family.Has(lang.AutoImports) || len(b.Targets) == 0 || !g.File(b.Targets[0].Symbol.File).IsPrelude() {
		return false
	}
	id, _ := f.Mentioned(site)
	return f.Exprs[id].Op == facts.OpName && g.Decl(b.Targets[0].Symbol).Kind == facts.KindFunction && len(f.Errors) == 0 &&
		!slices.ContainsFunc(f.Decls, func(d facts.Decl) bool { return d.Name == site.Name && d.Kind == facts.KindAlias })
}
