package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// withOverrides adds what subtypes put in the place of members that have no declared type.
func (g *Graph) withOverrides(targets []target) []target {
	all := slices.Clip(targets)
	for i, t := range targets {
		if !g.Decl(t.symbol).Flags.Has(facts.Inferred) || i > 0 && targets[i-1].receiver == t.receiver {
			continue
		}
		if key, overridable := g.dispatchKey(g.file(t.symbol.File).family, t); overridable {
			for _, s := range g.redeclarations(key.typ, g.nameOf(t.symbol)) {
				all = append(all, target{symbol: s, receiver: t.receiver})
			}
		}
	}
	return all
}

// redeclarations lists the members of a name that the subtypes of t declare or assign.
func (g *Graph) redeclarations(t *typeInfo, n *name) []Symbol {
	found, known := t.redeclared[n]
	if !known {
		found = slices.DeleteFunc(g.declarations(n.family, n), func(s Symbol) bool {
			owner := g.ownerType(s)
			return owner == nil || owner == t || !g.inherits(owner, t)
		})
		if t.redeclared == nil {
			t.redeclared = map[*name][]Symbol{}
		}
		t.redeclared[n] = found
	}
	return found
}

// maxGuessedOverrides is where a guess stops being worth more than the wrong links that it adds.
const maxGuessedOverrides = 4

// overrideEachOther reports whether a few methods of one name are one method and those that replace it in some subtype.
func (g *Graph) overrideEachOther(methods []Symbol) bool {
	if len(methods) < 2 || len(methods) > maxGuessedOverrides {
		return false
	}
	return slices.ContainsFunc(methods, func(root Symbol) bool {
		base := g.ownerType(root)
		return base != nil && !slices.ContainsFunc(methods, func(method Symbol) bool {
			owner := g.ownerType(method)
			return owner == nil || !slices.ContainsFunc(g.lineOfDescent(owner), func(t *typeInfo) bool { return g.inherits(t, base) })
		})
	})
}
