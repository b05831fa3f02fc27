package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Type is anything with members: a type, an object, an inline module, or a function used as one.
type Type struct {
	// Symbol is the first of Parts, the declarations that make up the type.
	Symbol   Symbol
	Parts    []Symbol
	Name     string
	Instance *Value
	// annotated is Instance, as an annotation gives it.
	annotated *Value

	bases      []*Value
	basesState loadState
	ancestors  []*Type
	members    map[memberKey]*Hit
	searching  []memberKey

	subtypes      []*Type
	subtypesKnown bool
	constructors  *[]Symbol
	relatives     []*Type
	isTooDeep     bool
	descendants   []*Type
	tests         []Symbol
	redeclared    map[*Name][]Symbol
	required      []Symbol
	satisfies     map[*Type]bool
	delegates     map[*Type]bool
}

type loadState uint8

const (
	unloaded loadState = iota
	loading
	loaded
)

const maxInheritance = 64

// TypeAt returns the type that a declaration is, or is a part of.
func (g *Graph) TypeAt(s Symbol) *Type {
	if t := g.node(s).typ; t != nil {
		return t
	}
	f, d := g.File(s.File), g.Decl(s)
	t := &Type{Parts: []Symbol{s}, Name: f.Name(d.Name)}
	if d.Flags.Has(facts.Partial) && d.Name != 0 && !d.Flags.Has(facts.Local) {
		t.Parts = g.partsOf(s)
	}
	t.Symbol = t.Parts[0]
	t.Instance = single(&Value{Kind: KindInstance, Type: t, exact: d.Kind == facts.KindObject && d.Name != 0})
	for _, part := range t.Parts {
		g.node(part).typ = t
	}
	return t
}

// partsOf finds the declarations that merge with s. One that is a symbol comes first.
func (g *Graph) partsOf(s Symbol) []Symbol {
	f := g.File(s.File)
	home, path := g.HomeOf(f, s.Decl), f.nesting(s.Decl)
	var candidates []Symbol
	if home.Shared {
		candidates = g.Declarations(f.Family, g.NameOf(s))
	} else {
		for id := range f.named(g.NameOf(s)) {
			candidates = append(candidates, f.Symbol(id))
		}
	}
	parts := slices.DeleteFunc(candidates, func(other Symbol) bool {
		of, d := g.File(other.File), g.Decl(other)
		return other != s && (!d.Flags.Has(facts.Partial) || d.Flags.Has(facts.Local) || !d.Kind.HasMembers() ||
			g.HomeOf(of, other.Decl) != home || of.nesting(other.Decl) != path ||
			f.Family.Has(lang.ExactGenerics) && g.Arity(other) != g.Arity(s))
	})
	slices.SortStableFunc(parts, func(a, b Symbol) int {
		const secondary = facts.Hidden | facts.Abstract
		return int(g.Decl(a).Flags&secondary) - int(g.Decl(b).Flags&secondary)
	})
	return parts
}

// nesting names every declaration around one, hidden or not.
func (f *File) nesting(id facts.DeclID) (path string) {
	for id = f.Decls[id].Parent; id != 0; id = f.Decls[id].Parent {
		path = f.Name(f.Decls[id].Name) + "." + path
	}
	return path
}

// NameOf returns a symbol's own name.
func (g *Graph) NameOf(s Symbol) *Name { return g.File(s.File).Interned(g.Decl(s).Name) }

// FamilyOfType returns the family that declares a type.
func (g *Graph) FamilyOfType(t *Type) *Family { return g.File(t.Symbol.File).Family }

// TypeBehind returns the type that holds a value's members: ours, or the prelude's.
func (g *Graph) TypeBehind(v *Value) *Type {
	if !v.IsOutside() || v.Name == nil {
		return v.Type
	}
	if !v.Name.preludeKnown {
		v.Name.preludeKnown = true
		prelude := g.preludeOf(v.Name.Family)
		for id, d := range prelude.named(v.Name) {
			if d.Kind.HasMembers() && !d.Flags.Has(facts.Local|facts.Transparent) && v.Name.prelude == nil {
				v.Name.prelude = g.TypeAt(prelude.Symbol(id))
			}
		}
	}
	return v.Name.prelude
}

// OwnerType returns the type or object that a declaration is a member of, or nil.
func (g *Graph) OwnerType(s Symbol) *Type {
	for _, owner := range g.owners(s).Parts() {
		if t := g.MemberHolder(owner); t != nil {
			return t
		}
	}
	return nil
}

// TypeOfMember is OwnerType as a symbol.
func (g *Graph) TypeOfMember(s Symbol) (Symbol, bool) {
	if t := g.OwnerType(s); t != nil && !g.File(t.Symbol.File).IsPrelude() {
		return g.File(t.Symbol.File).Visible(t.Symbol.Decl), true
	}
	return Symbol{}, false
}

func (g *Graph) owners(s Symbol) *Value {
	f, d := g.File(s.File), g.Decl(s)
	switch above := &f.Decls[d.Parent]; {
	case d.Receiver != 0:
		return g.Eval(f, d.Receiver)
	case !above.Kind.HasMembers() && (d.Kind != facts.KindField || d.Parent == 0) || d.Flags.Has(facts.Local):
		return Nothing
	case above.Receiver != 0 && above.Flags.Has(facts.Hidden):
		return g.Eval(f, above.Receiver)
	}
	return g.TypeAt(f.Symbol(d.Parent)).Instance
}

// MemberHolder returns the type of ours that members attached to v belong to.
func (g *Graph) MemberHolder(v *Value) *Type {
	if v.Kind == KindType && g.Decl(v.Type.Symbol).Flags.Has(facts.Transparent) {
		if aliased := g.underlying(v); aliased.Type != nil {
			return aliased.Type
		}
	}
	if v.Kind == KindFunction {
		return g.TypeAt(v.Symbol)
	}
	return v.Type
}

// Bases returns what a type inherits from: our types, outside ones, and unknown for the unresolved.
func (g *Graph) Bases(t *Type) []*Value {
	switch t.basesState {
	case loading:
		g.meetCycle(g.depth)
		return t.bases
	case loaded:
		return t.bases
	case unloaded:
	}
	t.basesState = loading
	fam := g.FamilyOfType(t)
	for _, part := range slices.Concat(t.Parts, g.attachedParts(fam)[t]) {
		f := g.File(part.File)
		for _, base := range f.Operands(g.Decl(part).Bases) {
			v := g.Eval(f, base.Expr).each(func(v *Value) *Value { return g.baseType(fam, v) })
			if v == Nothing {
				v = unknown
			}
			t.bases = append(t.bases, slices.DeleteFunc(slices.Clone(v.Parts()), func(v *Value) bool { return v.Type == t })...)
		}
	}
	t.basesState = loaded
	return t.bases
}

func (g *Graph) baseType(fam *Family, v *Value) *Value {
	switch {
	case v.IsOutside():
		return v
	case v.Kind == KindModule && v.Module.hasMainExport:
		return Nothing
	}
	return g.instanceOf(fam, v).each(func(instance *Value) *Value {
		if instance.Kind != KindInstance && !instance.IsOutside() {
			return unknown
		}
		return instance
	})
}

// attachedParts maps types to the blocks that add members and bases to them from outside.
func (g *Graph) attachedParts(fam *Family) map[*Type][]Symbol {
	if fam.attachedParts == nil {
		fam.attachedParts = map[*Type][]Symbol{}
		for _, f := range g.Having(fam, facts.HasAttachedTypes) {
			for id := range f.Decls {
				if d := &f.Decls[id]; d.Kind.HasMembers() && d.Receiver != 0 && d.Flags.Has(facts.Hidden) {
					for _, receiver := range g.Eval(f, d.Receiver).Parts() {
						if t := g.MemberHolder(receiver); t != nil {
							fam.attachedParts[t] = append(fam.attachedParts[t], f.Symbol(facts.DeclID(id)))
						}
					}
				}
			}
		}
	}
	return fam.attachedParts
}

// maxGenerations bounds how far inheritance is followed, up or down. A type with that many above it
// counts as having a base that is not known, which puts it and its ancestors in doubt.
const maxGenerations = 24

// Ancestry lists a type and everything of ours that it inherits from, nearest first.
func (g *Graph) Ancestry(t *Type) []*Type {
	if t.ancestors != nil {
		return t.ancestors
	}
	all, settled, start := []*Type{t}, true, 0
	for generation := 0; generation < maxGenerations && start < len(all); generation++ {
		children := all[start:]
		start = len(all)
		for _, child := range children {
			for _, base := range g.Bases(child) {
				if base.Type != nil {
					all = AppendNew(all, base.Type)
				}
			}
			settled = settled && child.basesState == loaded
		}
	}
	if t.isTooDeep = start < len(all); settled {
		t.ancestors = all
	}
	return all
}

// Inherits reports whether t is above, or descends from it.
func (g *Graph) Inherits(t, above *Type) bool {
	return t == above || slices.Contains(g.Ancestry(t), above)
}

// OutsideBases lists what a type inherits that is not ours, the inert left out.
func (g *Graph) OutsideBases(t *Type) []*Value {
	var outside []*Value
	for _, a := range g.Ancestry(t) {
		for _, base := range g.Bases(a) {
			if base.Type == nil && !base.isNamed(g.FamilyOfType(t).InertBases) {
				outside = append(outside, base)
			}
		}
	}
	if t.isTooDeep {
		outside = append(outside, unknown)
	}
	return outside
}

// Constructors returns those that calling the type runs: its own, or the nearest inherited.
func (g *Graph) Constructors(t *Type) []Symbol {
	if t.constructors == nil {
		found := g.findConstructors(t)
		if t.ancestors == nil {
			return found // Its bases are still being resolved.
		}
		t.constructors = &found
	}
	return *t.constructors
}

func (g *Graph) findConstructors(t *Type) []Symbol {
	var found []Symbol
	fam := g.FamilyOfType(t)
	for _, a := range g.Ancestry(t) {
		nearer := found
		for _, part := range a.Parts {
			f := g.File(part.File)
			for id, d := range f.Children(part.Decl) {
				replaces := func(s Symbol) bool { return g.Name(s) == f.Name(d.Name) }
				if d.Kind == facts.KindConstructor && !slices.ContainsFunc(nearer, replaces) {
					found = append(found, f.Symbol(id))
				}
			}
		}
		for _, text := range []string{a.Name, fam.Constructor} {
			if text != "" && !fam.Has(lang.LocalMethods) {
				for _, s := range g.attachedTo(a, fam.Intern(text)) {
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

// IsInterface reports whether a type's methods are always dispatched.
func (g *Graph) IsInterface(t *Type) bool { return g.Decl(t.Symbol).Kind == facts.KindInterface }

// HasFlag reports whether any part of a type has the flag.
func (g *Graph) HasFlag(t *Type, flag facts.Flags) bool {
	return slices.ContainsFunc(t.Parts, func(part Symbol) bool { return g.Decl(part).Flags.Has(flag) })
}
