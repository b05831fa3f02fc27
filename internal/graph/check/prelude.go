package check

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// checkImported finds a type of the platform that is used without its import. The prelude answers to its name all the same.
func (g *Graph) checkImported(ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved) {
	fam := f.Family
	if len(r.Bound) > 0 || !fam.Has(lang.GeneratedTypes) || fam.Witness == nil || len(f.Errors) > 0 || fam.IsBuiltin(ref.Key) {
		return
	}
	id, _ := f.Mentioned(site)
	for f.Exprs[id].Op == facts.OpApply {
		id = f.Exprs[id].X
	}
	isOtherwise := func(t resolve.Target) bool {
		return !g.File(t.Symbol.File).IsPrelude() || !g.Decl(t.Symbol).Kind.HasMembers() || t.Receiver != nil
	}
	if f.Exprs[id].Op != facts.OpName || slices.ContainsFunc(r.Binding.Targets, isOtherwise) || g.mayBeInScope(f, site) {
		return
	}
	if miss, _ := g.missAt(ref, f, site, r.Binding); miss != nil && fam.Witness.Confirms(miss) {
		ref.fail(Broken, answer.Undefined, fmt.Sprintf("uses %s, which is neither defined nor imported there", ref.Key))
	}
}

// mayBeInScope reports whether an import, a wildcard, a library's base or a file that was not read may supply the name of a type.
func (g *Graph) mayBeInScope(f *resolve.File, site *facts.Site) bool {
	n := f.Interned(site.Name)
	opensLibrary := func(o facts.Open) bool {
		opened := g.Eval(f, o.Target)
		isOurs := opened.Kind == resolve.KindModule && len(opened.Module.Indexed) > 0
		return !isOurs && (!opened.IsOutside() || opened.MayHave(n, facts.WantType))
	}
	inherits := func(t *resolve.Type) bool { return len(g.BasesThatMayHave(t, n, facts.WantType)) > 0 }
	return f.FirstNamed[site.Name] != 0 || slices.ContainsFunc(f.Opens, opensLibrary) ||
		slices.ContainsFunc(g.typesAround(f, site.Owner), inherits) || g.IsInSkippedCode(n)
}
