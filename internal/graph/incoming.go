package graph

import (
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Use is a site that is bound to a symbol.
type Use struct {
	From Symbol
	Line int
	Use  facts.Use
	Link answer.Link
}

// incoming holds every mention that does, or may, mean one symbol.
type incoming struct {
	// names are those that the symbol goes by: its own and its aliases.
	names []*name
	// spellings counts the first names, which are its own in some language.
	spellings int
	bound     []*mentions
	// The rest is filled in by indirect.
	indirectKnown    bool
	dispatched       []*mentions
	guessed          []*mentions
	open, structural []*mentions
}

// incomingOf follows the symbol's name, then every name that a mention gives it.
func (g *Graph) incomingOf(s Symbol) *incoming {
	node := g.node(s)
	if node.incoming != nil {
		return node.incoming
	}
	in := &incoming{}
	node.incoming = in
	if s.Decl == 0 {
		return in
	}
	in.names, in.spellings = g.startingNames(s), 1
	if mayCross(g.Decl(s)) {
		for _, other := range g.otherNames(g.nameOf(s)) {
			in.names = appendNew(in.names, other)
		}
		in.spellings = len(in.names)
	}
	symbols := []Symbol{s}
	if g.Decl(s).Flags.Has(facts.Partial) {
		symbols = g.typeInfo(s).parts
	}
	for i := 0; i < len(in.names); i++ {
		for _, part := range symbols {
			bound := g.linksOf(in.names[i]).bound[part]
			if bound == nil {
				continue
			}
			in.bound = append(in.bound, bound)
			for _, m := range bound.list {
				if m.site.Alias != 0 {
					in.names = appendNew(in.names, g.file(m.from.File).name(m.site.Alias))
				}
			}
		}
	}
	return in
}

// startingNames adds to a constructor's name those of the types whose instances it makes.
func (g *Graph) startingNames(s Symbol) []*name {
	names, fam := []*name{g.nameOf(s)}, g.file(s.File).family
	if g.Decl(s).Kind == facts.KindTest {
		return nil
	}
	owner := g.ownerType(s)
	if owner != nil && g.Name(s) == fam.CallMember && g.hasFlag(owner, facts.Companion) {
		return append(names, g.incomingOf(g.Parent(owner.symbol)).names...)
	}
	if g.Decl(s).Kind != facts.KindConstructor || owner == nil {
		return names
	}
	for _, text := range append([]string{fam.Constructor}, fam.TypeAliases...) {
		if text != "" {
			names = appendNew(names, fam.name(text))
		}
	}
	for _, t := range g.lineOfDescent(owner) {
		if t.name != "" && slices.Contains(g.constructors(t), s) {
			for _, n := range g.incomingOf(t.symbol).names {
				names = appendNew(names, n)
			}
		}
	}
	return names
}

// indirect adds the mentions that reach a symbol by dispatch, and those that are open.
func (g *Graph) indirect(s Symbol) *incoming {
	in := g.incomingOf(s)
	if in.indirectKnown || len(in.names) == 0 {
		return in
	}
	in.indirectKnown = true
	d, owner := g.Decl(s), g.ownerType(s)
	for i, n := range in.names {
		links, own := g.linksOf(n), i < in.spellings && d.Kind != facts.KindConstructor
		if owner != nil && (own || !g.isMember(s)) {
			g.addDispatched(in, links, s, owner)
		}
		if undecided := links.undecided[s]; undecided != nil {
			in.open = append(in.open, undecided)
		}
		if d.Flags.Has(facts.Local) && i == 0 {
			continue
		}
		if own || d.Kind == facts.KindConstructor {
			in.open = append(in.open, &links.unbound)
		}
		if d.Kind == facts.KindConstructor && n.text == n.family.Constructor && i >= in.spellings {
			in.open = append(in.open, &links.untyped)
		}
		if d.Flags.Has(facts.Wrapped) && n.family.Has(lang.Preprocessed) {
			in.open = append(in.open, &links.untyped, &links.unlikely) // A macro also replaces a member's name.
		}
		if !g.isMember(s) || i >= in.spellings {
			continue
		}
		if len(links.untyped.list) > 0 && slices.Contains(g.guessFor(n), s) {
			in.guessed = append(in.guessed, &links.untyped)
		} else {
			in.open = append(in.open, &links.untyped)
		}
		in.open = append(in.open, &links.unlikely)
		switch {
		case len(links.foreign.list) == 0:
		case owner != nil && g.isInterface(owner) && slices.Contains(g.guessFor(n), s):
			in.guessed = append(in.guessed, &links.foreign)
		case owner != nil && g.isInterface(owner) || g.isImplementation(s):
			in.open = append(in.open, &links.foreign)
		}
	}
	return in
}

func (g *Graph) addDispatched(in *incoming, links *nameLinks, s Symbol, owner *typeInfo) {
	for _, virtual := range links.virtual {
		reaches := g.dispatch(virtual.virtualKey, s, owner)
		if virtual.undecided {
			reaches = min(reaches, reachesPerhaps)
		}
		switch reaches {
		case reachesByDispatch:
			in.dispatched = append(in.dispatched, &virtual.mentions)
		case reachesPerhaps:
			in.structural = append(in.structural, &virtual.mentions)
		case reachesNever:
		}
	}
}

// guessFor returns the one method, with its overrides where the family allows, that a call
// of this name on an untyped receiver most likely means.
func (g *Graph) guessFor(n *name) []Symbol {
	if n.guessed {
		return n.guess
	}
	n.guessed = true
	if n.family.IsCommonMember != nil && n.family.IsCommonMember(n.text) {
		return nil
	}
	candidates := slices.DeleteFunc(g.declarations(n.family, n), func(s Symbol) bool {
		d := g.Decl(s)
		return !g.isMember(s) || !d.Kind.IsFunction() || d.Flags.Has(facts.Abstract|facts.Hidden|facts.Setter) || d.Kind == facts.KindConstructor
	})
	if product := slices.DeleteFunc(slices.Clone(candidates), g.IsTestCode); len(product) > 0 {
		candidates = product
	}
	if len(candidates) == 1 && (!n.family.Has(lang.PlainRecords) || !g.Decl(candidates[0]).Flags.Has(facts.Getter)) {
		n.guess = candidates
	} else if n.family.Has(lang.GuessesOverrides) && g.overrideEachOther(candidates) {
		n.guess = candidates
	}
	return n.guess
}

// canSee reports whether the language lets code in a file reach s at all.
func (g *Graph) canSee(from int32, s Symbol) bool {
	if from == s.File {
		return true
	}
	f, d := g.file(s.File), g.Decl(s)
	switch {
	case d.Flags.Has(facts.Private) && g.isMember(s):
		owner := g.ownerType(s)
		return owner == nil || d.Receiver != 0 || slices.ContainsFunc(owner.parts, func(part Symbol) bool { return part.File == from })
	case g.isMember(s) && !f.family.Has(lang.CasePrivacy):
		return true
	case d.Flags.Has(facts.FileLocal) && f.family.Has(lang.Preprocessed):
		return g.includes(from, s.File) || len(g.Importers(int(from))) > 0
	case d.Flags.Has(facts.FileLocal | facts.Local | facts.Private):
		return false
	case f.family.Has(lang.CasePrivacy) && !d.Flags.Has(facts.Exported):
		return path.Dir(g.tree.Files[from].Path) == path.Dir(g.Path(s))
	}
	return true
}

// guessedUse is what a mention on an untyped receiver does to s, and whether that is sure enough to list.
func (g *Graph) guessedUse(m mention, s Symbol) (facts.Use, bool) {
	f, d := g.file(s.File), g.Decl(s)
	use, applies := g.useOf(m, m.use, s)
	if !applies || use != facts.UseCall || !g.canSee(m.from.File, s) {
		return use, false
	}
	from := g.file(m.from.File)
	_, call := from.mentioned(m.site)
	checked := call != nil && f.family.Has(lang.StrictArity) && !d.Flags.Has(facts.Getter|facts.Wrapped)
	return use, !checked || g.declared(s).takes(from.arguments(call))
}

// Uses lists every site that is bound to s, in path and line order.
func (g *Graph) Uses(s Symbol) []Use {
	in := g.indirect(s)
	var uses []Use
	for _, group := range in.bound {
		for _, m := range group.list {
			uses = append(uses, Use{m.from, m.line(), m.use, m.link(answer.Direct)})
		}
	}
	for _, group := range in.dispatched {
		for _, m := range group.list {
			if use, applies := g.useOf(m, m.site.Use, s); applies && g.mayTake(m, s) {
				uses = append(uses, Use{m.from, m.line(), use, m.link(answer.Dispatch)})
			}
		}
	}
	for _, group := range in.guessed {
		for _, m := range group.list {
			if use, sure := g.guessedUse(m, s); sure {
				uses = append(uses, Use{m.from, m.line(), use, answer.Inferred})
			}
		}
	}
	slices.SortStableFunc(uses, func(a, b Use) int {
		if a.From.File != b.From.File {
			return int(a.From.File - b.From.File)
		}
		return a.Line - b.Line
	})
	return uses
}

// openMentions yields the mentions that could mean s and are not listed as its uses.
func (g *Graph) openMentions(s Symbol, yield func(mention)) {
	in := g.indirect(s)
	for _, group := range slices.Concat(in.open, in.structural, in.guessed) {
		guessed := slices.Contains(in.guessed, group)
		for _, m := range group.list {
			// Reflection ignores privacy.
			sees := g.canSee(m.from.File, s) || m.use == facts.UseText && g.Decl(s).Flags.Has(facts.Private) && g.isMember(s)
			if _, sure := g.guessedUse(m, s); guessed && sure || !sees || !g.suits(m, s) || !g.mayTake(m, s) {
				continue
			}
			yield(m)
		}
	}
}

// suits rules out a mention whose form cannot mean a declaration of that kind.
func (g *Graph) suits(m mention, s Symbol) bool {
	f, d := g.file(m.from.File), g.Decl(s)
	if id, _ := f.mentioned(m.site); f.family.OtherNames != nil && d.Kind != facts.KindConstructor {
		if crosses(f.Exprs[id].Want, d) && slices.Contains(g.otherNames(g.nameOf(s)), f.name(m.site.Name)) {
			_, applies := f.crossedUse(m.site, d)
			return applies
		} else if f.Name(m.site.Name) != g.Name(s) && m.use != facts.UseText {
			return false
		}
	}
	if id, _ := f.mentioned(m.site); d.Kind != facts.KindConstructor && !wants(f.Exprs[id].Want, d) {
		return false
	}
	asType := m.use == facts.UseType || m.use == facts.UseInherit
	return !d.Kind.IsFunction() || d.Flags.Has(facts.Setter) || m.use != facts.UseWrite && (!asType || f.family.Has(lang.Untyped))
}
