package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Incoming holds every mention that does, or may, mean one symbol.
type Incoming struct {
	started bool
	// Names are those that the symbol goes by: its own and its aliases.
	Names []*resolve.Name
	// spellings counts the first names, which are its own in some language.
	spellings int
	Bound     []*Mentions
	// The rest is filled in by AllIncoming.
	indirectKnown    bool
	Dispatched       []*Mentions
	guessed          []*Mentions
	open, structural []*Mentions
}

// IncomingOf follows the symbol's name, then every name that a mention gives it.
func (g *Graph) IncomingOf(s Symbol) *Incoming {
	in := g.incoming.At(s)
	if in.started || s.Decl == 0 {
		return in
	}
	in.started = true
	in.Names, in.spellings = g.startingNames(s), 1
	if resolve.MayCross(g.Decl(s)) {
		for _, other := range g.OtherNames(g.NameOf(s)) {
			in.Names = resolve.AppendNew(in.Names, other)
		}
		in.spellings = len(in.Names)
	}
	symbols := []Symbol{s}
	if g.Decl(s).Flags.Has(facts.Partial) {
		symbols = g.TypeAt(s).Parts
	}
	for i := 0; i < len(in.Names); i++ {
		for _, part := range symbols {
			bound := g.LinksOf(in.Names[i]).Bound[part]
			if bound == nil {
				continue
			}
			in.Bound = append(in.Bound, bound)
			for _, m := range bound.List {
				if m.Site.Alias != 0 {
					in.Names = resolve.AppendNew(in.Names, g.File(m.From.File).Interned(m.Site.Alias))
				}
			}
		}
	}
	return in
}

// startingNames adds to a constructor's name those of the types whose instances it makes.
func (g *Graph) startingNames(s Symbol) []*resolve.Name {
	names, fam := []*resolve.Name{g.NameOf(s)}, g.File(s.File).Family
	if g.Decl(s).Kind == facts.KindTest {
		return nil
	}
	owner := g.OwnerType(s)
	if owner != nil && g.Name(s) == fam.CallMember && g.HasFlag(owner, facts.Companion) {
		return append(names, g.IncomingOf(g.Parent(owner.Symbol)).Names...)
	}
	if g.Decl(s).Kind != facts.KindConstructor || owner == nil {
		return names
	}
	for _, text := range append([]string{fam.Constructor}, fam.TypeAliases...) {
		if text != "" {
			names = resolve.AppendNew(names, fam.Intern(text))
		}
	}
	for _, t := range g.LineOfDescent(owner) {
		if t.Name != "" && slices.Contains(g.Constructors(t), s) {
			for _, n := range g.IncomingOf(t.Symbol).Names {
				names = resolve.AppendNew(names, n)
			}
		}
	}
	return names
}

// AllIncoming adds the mentions that reach a symbol by dispatch, and those that are open.
func (g *Graph) AllIncoming(s Symbol) *Incoming {
	in := g.IncomingOf(s)
	if in.indirectKnown || len(in.Names) == 0 {
		return in
	}
	in.indirectKnown = true
	d, owner := g.Decl(s), g.OwnerType(s)
	for i, n := range in.Names {
		links, own := g.LinksOf(n), i < in.spellings && d.Kind != facts.KindConstructor
		if owner != nil && (own || !g.IsMember(s)) {
			g.addDispatched(in, links, s, owner)
		} else if owner == nil && own {
			g.addDispatchedOutside(in, links, s)
		}
		if undecided := links.undecided[s]; undecided != nil {
			in.open = append(in.open, undecided)
		}
		in.open = append(in.open, &links.Unclaimed)
		if n.Family.Has(lang.Outline) {
			g.addOutlined(in, links, n, s)
			continue
		}
		if d.Flags.Has(facts.Local) && i == 0 {
			continue
		}
		if own && g.isHosted(s) {
			in.guessed = append(in.guessed, &links.Unbound)
		} else if own || d.Kind == facts.KindConstructor {
			in.open = append(in.open, &links.Unbound)
		}
		if d.Kind == facts.KindConstructor && n.Text == n.Family.Constructor && i >= in.spellings {
			in.open = append(in.open, &links.Untyped)
		}
		if d.Flags.Has(facts.Wrapped) && n.Family.Has(lang.Macros) {
			in.open = append(in.open, &links.Untyped, &links.Unlikely) // A macro also replaces a member's name.
		}
		if own && d.Kind == facts.KindFunction && n.Family.Has(lang.GlobalsAreMethods) {
			in.open = append(in.open, g.ignoringPrivacy(links))
		}
		if !g.IsMember(s) || i >= in.spellings {
			continue
		}
		if len(links.Untyped.List) > 0 && g.mayBeGuessed(n, s) {
			in.guessed = append(in.guessed, &links.Untyped)
		} else {
			in.open = append(in.open, &links.Untyped)
		}
		in.open = append(in.open, &links.Unlikely)
		switch {
		case len(links.foreign.List) == 0:
		case owner != nil && g.IsInterface(owner) && slices.Contains(g.guessFor(n), s):
			in.guessed = append(in.guessed, &links.foreign)
		case owner != nil && g.IsInterface(owner) || g.IsImplementation(s):
			in.open = append(in.open, &links.foreign)
		}
	}
	return in
}

// ignoringPrivacy picks the open mentions of a member that find a private one too: a string, or what asks for any callable.
func (g *Graph) ignoringPrivacy(links *NameLinks) *Mentions {
	if links.anyPrivacy == nil {
		links.anyPrivacy = &Mentions{slices.DeleteFunc(slices.Concat(links.Untyped.List, links.Unlikely.List), func(m Mention) bool {
			f := g.File(m.From.File)
			id, _ := f.Mentioned(m.Site)
			return m.Use != facts.UseText && f.Exprs[id].Want != facts.WantCallable
		})}
	}
	return links.anyPrivacy
}

// addDispatchedOutside adds the calls through an interface to its implementation for a type that is not ours.
func (g *Graph) addDispatchedOutside(in *Incoming, links *NameLinks, s Symbol) {
	for _, virtual := range links.virtual {
		if g.implementsOutside(virtual.VirtualKey, s) {
			in.Dispatched = append(in.Dispatched, &virtual.Mentions)
		}
	}
}

func (g *Graph) addDispatched(in *Incoming, links *NameLinks, s Symbol, owner *resolve.Type) {
	for _, virtual := range g.virtualAround(links, owner) {
		reaches := g.dispatch(virtual.VirtualKey, s, owner)
		if virtual.Undecided {
			reaches = min(reaches, reachesPerhaps)
		}
		switch reaches {
		case reachesByDispatch:
			fitting, others := g.byFit(virtual, s, owner)
			if in.Dispatched = append(in.Dispatched, fitting); others != nil {
				in.structural = append(in.structural, others)
			}
		case reachesPerhaps:
			in.structural = append(in.structural, &virtual.Mentions)
		case reachesNever:
		}
	}
}
