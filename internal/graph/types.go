package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// typeInfo is anything with members: a type, an object, an inline module, or a function used as one.
type typeInfo struct {
	// symbol is the first of parts, the declarations that make up the type.
	symbol   Symbol
	parts    []Symbol
	name     string
	instance *value

	bases      []*value
	basesState loadState
	ancestors  []*typeInfo
	members    map[memberKey]*hit
	searching  []memberKey

	subtypes      []*typeInfo
	subtypesKnown bool
	constructors  *[]Symbol
	descendants   []*typeInfo
	redeclared    map[*name][]Symbol
	searchedAs    []*typeInfo
	outsideNames  []string
	required      []Symbol
	satisfies     map[*typeInfo]bool
	delegates     map[*typeInfo]bool
}

type loadState uint8

const (
	unloaded loadState = iota
	loading
	loaded
)

const maxInheritance = 64

func (g *Graph) typeInfo(s Symbol) *typeInfo {
	if t := g.node(s).typ; t != nil {
		return t
	}
	f, d := g.file(s.File), g.Decl(s)
	t := &typeInfo{parts: []Symbol{s}, name: f.Name(d.Name)}
	if d.Flags.Has(facts.Partial) && d.Name != 0 && !d.Flags.Has(facts.Local) {
		t.parts = g.partsOf(s)
	}
	t.symbol = t.parts[0]
	t.instance = single(&value{kind: kindInstance, typ: t, exact: d.Kind == facts.KindObject && d.Name != 0})
	for _, part := range t.parts {
		g.node(part).typ = t
	}
	return t
}

// partsOf finds the declarations that merge with s. One that is a symbol comes first.
func (g *Graph) partsOf(s Symbol) []Symbol {
	f := g.file(s.File)
	home, path := g.homeOf(f, s.Decl), f.nesting(s.Decl)
	var candidates []Symbol
	if home.Shared {
		candidates = g.declarations(f.family, g.nameOf(s))
	} else {
		for id := range f.named(g.nameOf(s)) {
			candidates = append(candidates, f.symbol(id))
		}
	}
	parts := slices.DeleteFunc(candidates, func(other Symbol) bool {
		of, d := g.file(other.File), g.Decl(other)
		return other != s && (!d.Flags.Has(facts.Partial) || d.Flags.Has(facts.Local) || !d.Kind.HasMembers() ||
			g.homeOf(of, other.Decl) != home || of.nesting(other.Decl) != path)
	})
	slices.SortStableFunc(parts, func(a, b Symbol) int {
		const secondary = facts.Hidden | facts.Abstract
		return int(g.Decl(a).Flags&secondary) - int(g.Decl(b).Flags&secondary)
	})
	return parts
}

// nesting names every declaration around one, hidden or not.
func (f *file) nesting(id facts.DeclID) (path string) {
	for id = f.Decls[id].Parent; id != 0; id = f.Decls[id].Parent {
		path = f.Name(f.Decls[id].Name) + "." + path
	}
	return path
}

func (g *Graph) nameOf(s Symbol) *name { return g.file(s.File).name(g.Decl(s).Name) }

func (g *Graph) familyOfType(t *typeInfo) *family { return g.file(t.symbol.File).family }

// typeBehind returns the type that holds a value's members: ours, or the prelude's.
func (g *Graph) typeBehind(v *value) *typeInfo {
	if !v.isOutside() || v.name == nil {
		return v.typ
	}
	if !v.name.preludeKnown {
		v.name.preludeKnown = true
		prelude := g.preludeOf(v.name.family)
		for id, d := range prelude.named(v.name) {
			if d.Kind.HasMembers() && !d.Flags.Has(facts.Local|facts.Transparent) && v.name.prelude == nil {
				v.name.prelude = g.typeInfo(prelude.symbol(id))
			}
		}
	}
	return v.name.prelude
}

// ownerType returns the type or object that a declaration is a member of, or nil.
func (g *Graph) ownerType(s Symbol) *typeInfo {
	for _, owner := range g.owners(s).parts() {
		if t := g.memberHolder(owner); t != nil {
			return t
		}
	}
	return nil
}

func (g *Graph) owners(s Symbol) *value {
	f, d := g.file(s.File), g.Decl(s)
	switch above := &f.Decls[d.Parent]; {
	case d.Receiver != 0:
		return g.eval(f, d.Receiver)
	case !above.Kind.HasMembers() && (d.Kind != facts.KindField || d.Parent == 0) || d.Flags.Has(facts.Local):
		return nothing
	case above.Receiver != 0 && above.Flags.Has(facts.Hidden):
		return g.eval(f, above.Receiver)
	}
	return g.typeInfo(f.symbol(d.Parent)).instance
}

// memberHolder returns the type of ours that members attached to v belong to.
func (g *Graph) memberHolder(v *value) *typeInfo {
	if v.kind == kindType && g.Decl(v.typ.symbol).Flags.Has(facts.Transparent) {
		if aliased := g.underlying(v); aliased.typ != nil {
			return aliased.typ
		}
	}
	if v.kind == kindFunction {
		return g.typeInfo(v.symbol)
	}
	return v.typ
}

// bases returns what a type inherits from: our types, outside ones, and unknown for the unresolved.
func (g *Graph) bases(t *typeInfo) []*value {
	switch t.basesState {
	case loading:
		g.meetCycle(g.depth)
		return t.bases
	case loaded:
		return t.bases
	case unloaded:
	}
	t.basesState = loading
	fam := g.familyOfType(t)
	for _, part := range slices.Concat(t.parts, g.attachedParts(fam)[t]) {
		f := g.file(part.File)
		for _, base := range f.Operands(g.Decl(part).Bases) {
			v := g.eval(f, base.Expr).each(func(v *value) *value { return g.baseType(fam, v) })
			if v == nothing {
				v = unknown
			}
			t.bases = append(t.bases, slices.DeleteFunc(slices.Clone(v.parts()), func(v *value) bool { return v.typ == t })...)
		}
	}
	t.basesState = loaded
	return t.bases
}

func (g *Graph) baseType(fam *family, v *value) *value {
	switch {
	case v.isOutside():
		return v
	case v.kind == kindModule && v.module.hasMainExport:
		return nothing
	}
	return g.instanceOf(fam, v).each(func(instance *value) *value {
		if instance.kind != kindInstance && !instance.isOutside() {
			return unknown
		}
		return instance
	})
}

// attachedParts maps types to the blocks that add members and bases to them from outside.
func (g *Graph) attachedParts(fam *family) map[*typeInfo][]Symbol {
	if fam.attachedParts == nil {
		fam.attachedParts = map[*typeInfo][]Symbol{}
		for _, f := range g.having(fam, facts.HasAttachedTypes) {
			for id := range f.Decls {
				if d := &f.Decls[id]; d.Kind.HasMembers() && d.Receiver != 0 && d.Flags.Has(facts.Hidden) {
					for _, receiver := range g.eval(f, d.Receiver).parts() {
						if t := g.memberHolder(receiver); t != nil {
							fam.attachedParts[t] = append(fam.attachedParts[t], f.symbol(facts.DeclID(id)))
						}
					}
				}
			}
		}
	}
	return fam.attachedParts
}

// ancestry lists a type and everything of ours that it inherits from, nearest first.
func (g *Graph) ancestry(t *typeInfo) []*typeInfo {
	if t.ancestors != nil {
		return t.ancestors
	}
	all, settled := []*typeInfo{t}, true
	for i := 0; i < len(all); i++ {
		for _, base := range g.bases(all[i]) {
			if base.typ != nil && !slices.Contains(all, base.typ) {
				all = append(all, base.typ)
			}
		}
		settled = settled && all[i].basesState == loaded
	}
	if settled {
		t.ancestors = all
	}
	return all
}

func (g *Graph) inherits(t, above *typeInfo) bool {
	return t == above || slices.Contains(g.ancestry(t), above)
}

// outsideBases lists what a type inherits that is not ours, the inert left out.
func (g *Graph) outsideBases(t *typeInfo) []*value {
	var outside []*value
	for _, a := range g.ancestry(t) {
		for _, base := range g.bases(a) {
			if base.typ == nil && !base.isNamed(g.familyOfType(t).InertBases) {
				outside = append(outside, base)
			}
		}
	}
	return outside
}

// constructors returns those that calling the type runs: its own, or the nearest inherited.
func (g *Graph) constructors(t *typeInfo) []Symbol {
	if t.constructors == nil {
		found := g.findConstructors(t)
		if t.ancestors == nil {
			return found // Its bases are still being resolved.
		}
		t.constructors = &found
	}
	return *t.constructors
}

func (g *Graph) findConstructors(t *typeInfo) []Symbol {
	var found []Symbol
	fam := g.familyOfType(t)
	for _, a := range g.ancestry(t) {
		nearer := found
		for _, part := range a.parts {
			f := g.file(part.File)
			for id, d := range f.children(part.Decl) {
				replaces := func(s Symbol) bool { return g.Name(s) == f.Name(d.Name) }
				if d.Kind == facts.KindConstructor && !slices.ContainsFunc(nearer, replaces) {
					found = append(found, f.symbol(id))
				}
			}
		}
		for _, text := range []string{a.name, fam.Constructor} {
			if text != "" && !fam.Has(lang.LocalMethods) {
				for _, s := range g.attachedTo(a, fam.name(text)) {
					if g.Decl(s).Kind == facts.KindConstructor && !slices.Contains(found, s) {
						found = append(found, s)
					}
				}
			}
		}
		if found != nil && !fam.Has(lang.ConstructorSteps) {
			break
		}
	}
	return found
}

func (g *Graph) isInterface(t *typeInfo) bool { return g.Decl(t.symbol).Kind == facts.KindInterface }

func (g *Graph) hasFlag(t *typeInfo, flag facts.Flags) bool {
	return slices.ContainsFunc(t.parts, func(part Symbol) bool { return g.Decl(part).Flags.Has(flag) })
}
