package graph

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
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

// reach says whether the mentions behind a virtualKey can run a member.
type reach uint8

const (
	reachesNever reach = iota
	// reachesPerhaps is a structural match that cannot be confirmed.
	reachesPerhaps
	reachesByDispatch
)

// dispatch judges whether a call on key's receiver can run s, a member of owner.
func (g *Graph) dispatch(key virtualKey, s Symbol, owner *typeInfo) reach {
	fam := g.familyOfType(owner)
	if key.member == s || g.Decl(s).Flags.Has(facts.Private) && key.member != (Symbol{}) {
		return reachesNever
	}
	if key.member != (Symbol{}) && fam.Has(lang.Overloads) && !g.mayOverride(s, owner, key.member) {
		return reachesNever
	}
	structural := key.typ != nil && g.hasFlag(key.typ, facts.Structural)
	if key.typ != nil && (key.super || !structural) && g.inherits(key.typ, owner) {
		return reachesNever
	}
	if key.super && g.inherits(owner, key.typ) {
		return reachesNever
	}
	isReceiver := func(t *typeInfo) bool {
		if key.typ == nil {
			return slices.ContainsFunc(g.outsideBases(t), func(base *value) bool { return base.name == key.outside })
		}
		// A record's fields are mostly data, so shape alone makes no accessor stand behind one.
		declared := !fam.Has(lang.PlainRecords) || key.member != (Symbol{}) && !g.Decl(s).Flags.Has(facts.Getter|facts.Setter)
		return g.inherits(t, key.typ) || structural && declared && g.mayMeet(t, key.typ) && g.satisfies(t, key.typ)
	}
	if isReceiver(owner) {
		return reachesByDispatch
	}
	// A subtype may join the member's type to the receiver's, as a mixin does.
	inheritsMember := func(t *typeInfo) bool {
		return key.super || slices.ContainsFunc(g.typeMember(t, g.nameOf(s), facts.WantAny).members, func(m member) bool { return m.symbol == s })
	}
	for _, sub := range g.lineOfDescent(owner)[1:] {
		if isReceiver(sub) && inheritsMember(sub) {
			return reachesByDispatch
		}
	}
	if structural && fam.Has(lang.Untyped) {
		return reachesPerhaps
	}
	return reachesNever
}

// mayOverride is false for an overload: one whose parameters differ, or that leaves the other in place.
func (g *Graph) mayOverride(s Symbol, owner *typeInfo, other Symbol) bool {
	if !isMethod(g.Decl(s)) || !isMethod(g.Decl(other)) {
		return isMethod(g.Decl(s)) == isMethod(g.Decl(other)) || slices.Contains(g.otherNames(g.nameOf(s)), g.nameOf(other))
	}
	remains := func(m member) bool { return m.symbol == other }
	return g.sameParameters(other, s) && !slices.ContainsFunc(g.typeMember(owner, g.nameOf(other), facts.WantFunction).members, remains)
}

// Inheritor is a type that extends or implements another.
type Inheritor struct {
	Symbol Symbol
	// Declared is false for one that only has the right methods.
	Declared bool
}

// standsForType recognises a constructor that is the only symbol of its type, as a function with a prototype is.
func (f *file) standsForType(d *facts.Decl) bool {
	holder := &f.Decls[d.Parent]
	return d.Kind == facts.KindConstructor && holder.Flags.Has(facts.Hidden) && holder.Name == d.Name && holder.Receiver == 0
}

// Inheritors lists the types that extend or implement s, or the members that override it.
func (g *Graph) Inheritors(s Symbol) []Inheritor {
	if d := g.Decl(s); g.file(s.File).standsForType(d) {
		s.Decl = d.Parent
	}
	if !g.Decl(s).Kind.HasMembers() && g.isMember(s) {
		return g.overriders(s)
	}
	t := g.typeInfo(s)
	var found []Inheritor
	add := func(sub *typeInfo, declared bool) {
		f := g.file(sub.symbol.File)
		symbol := f.visible(sub.symbol.Decl)
		for id, d := range f.children(sub.symbol.Decl) {
			if f.standsForType(d) {
				symbol = f.symbol(id)
			}
		}
		if sub != t && !slices.ContainsFunc(found, func(i Inheritor) bool { return i.Symbol == symbol }) {
			found = append(found, Inheritor{symbol, declared})
		}
	}
	for _, sub := range g.subtypesOf(t) {
		add(sub, true)
	}
	if required := g.requirements(t); len(required) > 0 && g.hasFlag(t, facts.Structural) {
		for _, candidate := range g.declarations(g.familyOfType(t), g.nameOf(required[0])) {
			if owner := g.ownerType(candidate); owner != nil {
				for _, sub := range g.lineOfDescent(owner) {
					if !g.isInterface(sub) && g.satisfies(sub, t) {
						add(sub, false)
					}
				}
			}
		}
	}
	return found
}

func (g *Graph) overriders(s Symbol) []Inheritor {
	owner := g.ownerType(s)
	if owner == nil || !g.familyOfType(owner).Has(lang.Virtual) && !g.isInterface(owner) {
		return nil
	}
	var found []Inheritor
	for _, other := range g.implementations(virtualKey{typ: owner, member: s}, g.nameOf(s)) {
		found = append(found, Inheritor{other, g.inherits(g.ownerType(other), owner)})
	}
	return found
}

// implementations lists the members that a virtual mention may run in place of its own.
func (g *Graph) implementations(key virtualKey, n *name) []Symbol {
	return slices.DeleteFunc(g.declarations(n.family, n), func(s Symbol) bool {
		owner := g.ownerType(s)
		return g.Decl(s).Flags.Has(facts.Hidden) || owner == nil || g.dispatch(key, s, owner) != reachesByDispatch
	})
}

// InheritanceDoubts lists what keeps the Inheritors of s from being known as complete.
func (g *Graph) InheritanceDoubts(s Symbol) []Doubt {
	t, fam := g.ownerType(s), g.file(s.File).family
	if g.Decl(s).Kind.HasMembers() || t == nil && fam.Has(lang.Untyped) {
		t = g.typeInfo(s)
	}
	if t == nil {
		return nil
	}
	doubts := slices.DeleteFunc(g.unreadDoubts(t.symbol), func(d Doubt) bool { return d.Reason != answer.UnreadCode })
	g.openMentions(t.symbol, func(m mention) {
		if m.use == facts.UseInherit {
			doubts = append(doubts, g.mentionDoubt(m))
		}
	})
	unnamed := func(text string) {
		doubts = append(doubts, Doubt{Reason: answer.LanguageGap, Text: text})
	}
	switch required := g.requirements(t); {
	case g.hasFlag(t, facts.Structural) && (fam.Has(lang.Untyped) || len(required) == 0):
		unnamed("any value of the right shape satisfies it without naming it")
	case g.hasFlag(t, facts.Structural):
		doubts = append(doubts, g.skippedDoubts(fam, []string{g.Name(required[0])}, seenEverywhere)...)
	case g.isInterface(t) && len(required) == 1 && fam.Has(lang.Overloads):
		unnamed("a lambda can implement it without naming it")
	}
	for _, use := range g.Uses(t.symbol) {
		if use.Use == facts.UseValue && fam.Has(lang.Untyped) {
			text := fmt.Sprintf("it is passed as a value at %s, and may be extended from there", g.place(use.From.File, use.Line))
			doubts = append(doubts, g.siteDoubt(answer.PossibleUse, use.From, use.Line, "used as a value", text))
		}
	}
	return doubts
}

func seenEverywhere(int32) bool { return true }
