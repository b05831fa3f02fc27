package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// subtypesOf lists the types that name t as a base.
func (g *Graph) subtypesOf(t *typeInfo) []*typeInfo {
	if t.subtypesKnown {
		return t.subtypes
	}
	t.subtypesKnown = true
	if g.file(t.symbol.File).isPrelude() {
		return nil
	}
	files := []*file{g.file(t.symbol.File)}
	if t.name != "" && (!g.Decl(t.symbol).Flags.Has(facts.Local) || g.Decl(t.symbol).Flags.Has(facts.Exported)) {
		files = g.filesExtending(t)
	}
	for _, f := range files {
		for _, sub := range g.derivedIn(f)[t] {
			if len(t.subtypes) == 0 || len(sub.parts) == 1 && sub.symbol.File == f.index || !slices.Contains(t.subtypes, sub) {
				t.subtypes = append(t.subtypes, sub)
			}
		}
	}
	return t.subtypes
}

// baseMentions are the mentions of one name that could make something a base.
type baseMentions struct {
	files []int32
	// aliases are the other names that the types of this name are given.
	aliases map[*typeInfo][]*name
}

// filesExtending lists the files that could give t as a base, under any of its names.
func (g *Graph) filesExtending(t *typeInfo) []*file {
	indexes, names := []int32{t.symbol.File}, []*name{g.nameOf(t.symbol)}
	for i := 0; i < len(names); i++ {
		found := g.baseMentions(names[i])
		indexes = append(indexes, found.files...)
		for _, alias := range found.aliases[t] {
			names = appendNew(names, alias)
		}
	}
	slices.Sort(indexes)
	return g.loadAll(slices.Compact(indexes))
}

func (g *Graph) baseMentions(n *name) *baseMentions {
	if n.asBase != nil {
		return n.asBase
	}
	found := &baseMentions{aliases: map[*typeInfo][]*name{}}
	n.asBase = found
	for _, f := range g.loadAll(g.mentioning(n.family, &name{key: facts.BaseKey(n.key)})) {
		extends := false
		for _, site := range f.sitesOf(n) {
			extends = extends || site.Use == facts.UseInherit || site.Use == facts.UseValue
			if site.Alias == 0 {
				continue
			}
			for _, v := range g.eval(f, site.Expr).parts() {
				if t := g.memberHolder(v); t != nil {
					found.aliases[t] = appendNew(found.aliases[t], f.name(site.Alias))
				}
			}
		}
		if extends {
			found.files = append(found.files, f.index)
		}
	}
	return found
}

// derivedIn maps types to those that a file derives from them.
func (g *Graph) derivedIn(f *file) map[*typeInfo][]*typeInfo {
	if f.derived != nil {
		return f.derived
	}
	f.derived = map[*typeInfo][]*typeInfo{}
	for id := range f.Decls {
		if f.Decls[id].Bases.Len == 0 {
			continue
		}
		if sub := g.memberHolder(g.declValue(f.symbol(facts.DeclID(id)))); sub != nil {
			for _, base := range g.bases(sub) {
				if known := f.derived[base.typ]; base.typ != nil && (len(known) == 0 || known[len(known)-1] != sub) {
					f.derived[base.typ] = append(known, sub)
				}
			}
		}
	}
	return f.derived
}

// lineOfDescent lists t and every type that inherits from it.
func (g *Graph) lineOfDescent(t *typeInfo) []*typeInfo {
	if t.descendants == nil {
		all, seen := []*typeInfo{t}, map[*typeInfo]bool{t: true}
		for i := 0; i < len(all); i++ {
			for _, sub := range g.subtypesOf(all[i]) {
				if !seen[sub] {
					seen[sub], all = true, append(all, sub)
				}
			}
		}
		t.descendants = all
	}
	return t.descendants
}

// requirements lists the members that an interface leaves to its implementers.
func (g *Graph) requirements(t *typeInfo) []Symbol {
	if t == nil {
		return nil
	}
	if t.required != nil {
		return t.required
	}
	t.required = []Symbol{}
	structural := g.hasFlag(t, facts.Structural)
	for _, a := range g.ancestry(t) {
		for _, part := range a.parts {
			f := g.file(part.File)
			for id, d := range f.children(part.Decl) {
				isField := d.Kind == facts.KindField && structural && f.family.Has(lang.PlainRecords)
				if (isField || d.Kind.IsFunction() && (structural || d.Flags.Has(facts.Abstract))) && d.Name != 0 && !d.Flags.Has(facts.MayLack) {
					t.required = append(t.required, f.symbol(id))
				}
			}
		}
	}
	return t.required
}

// satisfies reports whether t has every method of a structural interface.
func (g *Graph) satisfies(t, contract *typeInfo) bool {
	if result, known := t.satisfies[contract]; known {
		return result
	}
	fam := g.familyOfType(t)
	// Where every value has some shape, having nothing that is required says nothing.
	telling := !fam.Has(lang.PlainRecords) || len(g.requirements(contract)) > 0
	result := telling && g.hasFlag(contract, facts.Structural) && !slices.ContainsFunc(g.requirements(contract), func(required Symbol) bool {
		found := g.typeMember(t, g.nameOf(required), facts.WantAny).members
		if len(found) == 0 {
			return fam.Has(lang.Untyped) || len(g.outsideBases(t)) == 0
		}
		return !fam.Has(lang.Untyped) && !slices.ContainsFunc(found, func(m member) bool { return g.implementsMethod(m.symbol, required) })
	})
	if t.satisfies == nil {
		t.satisfies = map[*typeInfo]bool{}
	}
	t.satisfies[contract] = result
	return result
}

func (g *Graph) implementsMethod(method, required Symbol) bool {
	mf, rf, md, rd := g.file(method.File), g.file(required.File), g.Decl(method), g.Decl(required)
	hidden := mf.family.Has(lang.CasePrivacy) && !rd.Flags.Has(facts.Exported) && g.home(mf) != g.home(rf)
	return md.Kind.IsFunction() && !hidden && g.sameParameters(method, required) && !differ(g.eval(mf, md.Value), g.eval(rf, rd.Value))
}
