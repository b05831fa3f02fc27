package broken

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// disturbedByAccess lists the mentions of what a file now keeps from more code than it did.
func (c *Checker) disturbedByAccess(f *diff.File) (refs []graph.Reference) {
	before, after := c.base.Facts(f.Base.Index), c.head.Facts(f.Head.Index)
	if !slices.ContainsFunc(after.Decls, func(d facts.Decl) bool { return d.Access != facts.OpenAccess }) {
		return nil
	}
	type member struct{ holder, name, overload string }
	memberOf := func(f *facts.File, d *facts.Decl) member {
		return member{f.Name(f.Decls[d.Parent].Name), f.Name(d.Name), f.Name(d.Overload)}
	}
	was := map[member]facts.Access{}
	for i := range before.Decls {
		key := memberOf(before, &before.Decls[i])
		was[key] = max(was[key], before.Decls[i].Access)
	}
	for id := range after.Decls {
		d := &after.Decls[id]
		if old, existed := was[memberOf(after, d)]; !existed || old == d.Access || d.Access == facts.OpenAccess {
			continue
		}
		s := graph.Symbol{File: int32(f.Head.Index), Decl: facts.DeclID(id)}
		if refs = append(refs, c.head.NamesOf(after.Name(d.Name))...); d.Kind == facts.KindConstructor {
			refs = append(refs, c.head.NamesBoundTo(s)...)
		}
	}
	return refs
}

// isUnmadeConstructor covers a constructor that was given another name than its class's.
func isUnmadeConstructor(change *diff.Change) bool {
	return change.Head != nil && change.Base.Decl.Kind == facts.KindConstructor && change.Head.Decl.Kind != facts.KindConstructor
}
