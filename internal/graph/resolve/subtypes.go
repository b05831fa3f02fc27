package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// SubtypesOf lists the types that name t as a base.
func (g *Graph) SubtypesOf(t *Type) []*Type {
	if t.subtypesKnown {
		return t.subtypes
	}
	t.subtypesKnown = true
	if g.File(t.Symbol.File).IsPrelude() {
		return nil
	}
	files := []*File{g.File(t.Symbol.File)}
	if t.Name != "" && (!g.Decl(t.Symbol).Flags.Has(facts.Local) || g.Decl(t.Symbol).Flags.Has(facts.Exported)) {
		files = g.filesExtending(t)
	}
	for _, f := range files {
		for _, sub := range g.derivedIn(f)[t] {
			if len(t.subtypes) == 0 || len(sub.Parts) == 1 && sub.Symbol.File == f.Index || !slices.Contains(t.subtypes, sub) {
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
	aliases map[*Type][]*Name
}

// filesExtending lists the files that could give t as a base, under any of its names.
func (g *Graph) filesExtending(t *Type) []*File {
	indexes, names := []int32{t.Symbol.File}, []*Name{g.NameOf(t.Symbol)}
	for i := 0; i < len(names); i++ {
		found := g.baseMentions(names[i])
		indexes = append(indexes, found.files...)
		for _, alias := range found.aliases[t] {
			names = AppendNew(names, alias)
		}
	}
	slices.Sort(indexes)
	return g.LoadAll(slices.Compact(indexes))
}

func (g *Graph) baseMentions(n *Name) *baseMentions {
	if n.asBase != nil {
		return n.asBase
	}
	found := &baseMentions{aliases: map[*Type][]*Name{}}
	n.asBase = found
	for _, f := range g.LoadAll(g.Mentioning(n.Family, &Name{Key: facts.BaseKey(n.Key)})) {
		extends := false
		for _, site := range f.SitesOf(n) {
			extends = extends || site.Use == facts.UseInherit || site.Use == facts.UseValue
			if site.Alias == 0 {
				continue
			}
			for _, v := range g.Eval(f, site.Expr).Parts() {
				if t := g.MemberHolder(v); t != nil {
					found.aliases[t] = AppendNew(found.aliases[t], f.Interned(site.Alias))
				}
			}
		}
		if extends {
			found.files = append(found.files, f.Index)
		}
	}
	return found
}

// derivedIn maps types to those that a file derives from them.
func (g *Graph) derivedIn(f *File) map[*Type][]*Type {
	if f.derived != nil {
		return f.derived
	}
	f.derived = map[*Type][]*Type{}
	for id := range f.Decls {
		if f.Decls[id].Bases.Len == 0 || g.isExplicit(Member{Symbol: f.Symbol(facts.DeclID(id))}) {
			continue
		}
		if sub := g.MemberHolder(g.DeclValue(f.Symbol(facts.DeclID(id)))); sub != nil {
			for _, base := range g.Bases(sub) {
				if known := f.derived[base.Type]; base.Type != nil && (len(known) == 0 || known[len(known)-1] != sub) {
					f.derived[base.Type] = append(known, sub)
				}
			}
		}
	}
	return f.derived
}

// LineOfDescent lists t and every type that inherits from it, within maxGenerations.
func (g *Graph) LineOfDescent(t *Type) []*Type {
	if t.descendants == nil {
		all, seen := []*Type{t}, map[*Type]bool{t: true}
		for generation, start := 0, 0; generation < maxGenerations && start < len(all); generation++ {
			parents := all[start:]
			start = len(all)
			for _, parent := range parents {
				for _, sub := range g.SubtypesOf(parent) {
					if !seen[sub] {
						seen[sub], all = true, append(all, sub)
					}
				}
			}
		}
		t.descendants = all
	}
	return t.descendants
}

// Relatives lists the types that t, or a subtype of it, inherits from or is. A value of any of them may have t's members.
func (g *Graph) Relatives(t *Type) []*Type {
	if t.relatives == nil {
		var all []*Type
		seen := map[*Type]bool{}
		for _, sub := range g.LineOfDescent(t) {
			for _, above := range g.Ancestry(sub) {
				if !seen[above] {
					seen[above], all = true, append(all, above)
				}
			}
		}
		t.relatives = all
	}
	return t.relatives
}

// Requirements lists the members that an interface leaves to its implementers.
func (g *Graph) Requirements(t *Type) []Symbol {
	if t == nil {
		return nil
	}
	if t.required != nil {
		return t.required
	}
	t.required = []Symbol{}
	structural := g.HasFlag(t, facts.Structural)
	for _, a := range g.Ancestry(t) {
		for _, part := range a.Parts {
			f := g.File(part.File)
			for id, d := range f.Children(part.Decl) {
				isField := d.Kind == facts.KindField && structural && f.Family.Has(lang.DataShapes)
				if (isField || d.Kind.IsFunction() && (structural || d.Flags.Has(facts.Abstract))) && d.Name != 0 && !d.Flags.Has(facts.MayLack) {
					t.required = append(t.required, f.Symbol(id))
				}
			}
		}
	}
	return t.required
}

// Satisfies reports whether t has every method of a structural interface.
func (g *Graph) Satisfies(t, contract *Type) bool {
	if result, known := t.satisfies[contract]; known {
		return result
	}
	fam := g.FamilyOfType(t)
	// Where every value has some shape, having nothing that is required says nothing.
	telling := !fam.Has(lang.DataShapes) || len(g.Requirements(contract)) > 0
	result := telling && g.HasFlag(contract, facts.Structural) && !slices.ContainsFunc(g.Requirements(contract), func(required Symbol) bool {
		found := g.TypeMember(t, g.NameOf(required), facts.WantAny).Members
		if len(found) == 0 {
			return fam.Has(lang.Untyped) || len(g.OutsideBases(t)) == 0
		}
		return !fam.Has(lang.Untyped) && !slices.ContainsFunc(found, func(m Member) bool { return g.implementsMethod(m.Symbol, required) })
	})
	if t.satisfies == nil {
		t.satisfies = map[*Type]bool{}
	}
	t.satisfies[contract] = result
	return result
}

func (g *Graph) implementsMethod(method, required Symbol) bool {
	mf, rf, md, rd := g.File(method.File), g.File(required.File), g.Decl(method), g.Decl(required)
	hidden := mf.Family.Has(lang.CasePrivacy) && !rd.Flags.Has(facts.Exported) && g.Home(mf) != g.Home(rf)
	return md.Kind.IsFunction() && !hidden && g.SameParameters(method, required) && !differ(g.Eval(mf, md.Value), g.Eval(rf, rd.Value))
}
