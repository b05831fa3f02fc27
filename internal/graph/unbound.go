package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Unbound is a site that certainly binds to nothing.
type Unbound struct {
	From Symbol
	Line int
	Use  facts.Use
	// Container names a module or type that lacks the name. A site is listed once for each.
	Container string
}

func (g *Graph) moduleContainer(m *module) string {
	if !m.Shared && len(m.Files) == 1 {
		return m.Files[0]
	}
	return m.Key
}

func (g *Graph) typeContainer(t *typeInfo) string {
	f := g.file(t.symbol.File)
	return g.moduleContainer(g.homeOf(f, t.symbol.Decl)) + "::" + f.nesting(t.symbol.Decl) + t.name
}

// Container names the module, namespace or type that s is a member of. It can be compared across trees.
func (g *Graph) Container(s Symbol) string {
	if owner := g.ownerType(s); owner != nil {
		return g.typeContainer(owner)
	}
	return g.moduleContainer(g.homeOf(g.file(s.File), s.Decl))
}

// Unbound lists the sites of a name that certainly bind to nothing. Built-in names are never among them.
func (g *Graph) Unbound(text string) []Unbound {
	var found []Unbound
	for _, fam := range g.families {
		n := fam.name(text)
		links := g.linksOf(n)
		if fam.Has(lang.Preprocessed) {
			found = append(found, g.undefined(n)...)
		}
		for _, m := range slices.Concat(links.unbound.list, links.untyped.list) {
			f := g.file(m.from.File)
			id, _ := f.mentioned(m.site)
			b := g.bind(f, id)
			if len(b.targets) > 0 || m.use == facts.UseText || m.use == facts.UseWrite && fam.Has(lang.Untyped) || g.mayBeSupplied(f, id, b, n) {
				continue
			}
			for _, container := range b.containers {
				found = appendNew(found, Unbound{m.from, m.line(), m.use, container})
			}
		}
	}
	return found
}

// mayBeSupplied reports whether a missing name could still be there: on a subtype or another
// alternative of the receiver, or in a file that was not read.
func (g *Graph) mayBeSupplied(f *file, id facts.ExprID, b *binding, n *name) bool {
	// A framework may import the exports of the files that it loads into every other.
	if fam := f.family; fam.Has(lang.PlainRecords) && f.Exprs[id].Op == facts.OpName && slices.ContainsFunc(g.declarations(fam, n), func(s Symbol) bool {
		return g.Decl(s).Flags.Has(facts.Exported) && !g.isMember(s) && fam.LoadedByName != nil && fam.LoadedByName(g.Path(s)) != ""
	}) {
		return true
	}
	if e := &f.Exprs[id]; e.Op == facts.OpMember && len(g.eval(f, e.X).parts()) > 1 {
		return true
	}
	if fam := f.family; fam.Has(lang.Untyped) && fam.Has(lang.ImplicitSelf) && fam.IsBuiltin != nil && fam.IsBuiltin(n.text) {
		return true // Such builtins are methods of every object.
	}
	if f.family.Has(lang.Preprocessed) && g.mayBeIncluded(f, id, n) {
		return true
	}
	if g.declaredInOtherCase(f, n) {
		return true
	}
	for _, receiver := range b.lacking {
		if receiver.typ != nil && g.inheritsFromPrelude(receiver.typ, n) {
			return true
		}
		if f.family.Has(lang.Virtual) && receiver.typ != nil && len(g.implementations(virtualKey{typ: receiver.typ}, n)) > 0 {
			return true
		}
	}
	if f.family.Has(lang.Untyped) && len(b.lacking) > 0 {
		isWrite := func(m mention) bool { return m.use == facts.UseWrite }
		if slices.ContainsFunc(g.linksOf(n).untyped.list, isWrite) {
			return true
		}
	}
	return len(g.skippedDoubts(f.family, []string{n.text}, seenEverywhere)) > 0
}

// inheritsFromPrelude reports whether t has n from an outside base that the prelude declares.
func (g *Graph) inheritsFromPrelude(t *typeInfo, n *name) bool {
	for _, a := range g.ancestry(t) {
		for _, base := range g.bases(a) {
			if behind := g.typeBehind(base); base.typ == nil && behind != nil && len(g.typeMember(behind, n, facts.WantAny).members) > 0 {
				return true
			}
		}
	}
	return false
}

// OpenSites lists the places that mention a name and could not be resolved or read.
func (g *Graph) OpenSites(text string) []answer.Evidence {
	var places []answer.Evidence
	for _, fam := range g.families {
		links := g.linksOf(fam.name(text))
		for _, m := range slices.Concat(links.untyped.list, links.unlikely.list, links.unbound.list) {
			places = append(places, g.mentionDoubt(m).Evidence)
		}
		for _, m := range links.unread {
			places = append(places, g.syntaxErrorDoubt(m).Evidence)
		}
		for _, doubt := range g.skippedDoubts(fam, []string{text}, seenEverywhere) {
			places = append(places, doubt.Evidence)
		}
	}
	return places
}
