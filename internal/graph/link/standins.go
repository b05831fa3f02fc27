package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// annotatedMention is a mention of a member on a receiver whose type is only declared.
type annotatedMention struct {
	Mention
	declared *resolve.Value
}

func (links *NameLinks) addAnnotated(m Mention, b *resolve.Binding) {
	isDeclared := func(v *resolve.Value) bool { return v != nil && v.Annotated && !v.Self }
	if at := slices.IndexFunc(b.Targets, func(t resolve.Target) bool { return isDeclared(t.Receiver) }); at >= 0 {
		links.annotated = append(links.annotated, annotatedMention{m, b.Targets[at].Receiver})
	} else if at := slices.IndexFunc(b.Lacking, isDeclared); at >= 0 {
		links.annotated = append(links.annotated, annotatedMention{m, b.Lacking[at]}) // A library's class: wire: socket.socket.
	}
}

// StandIns yields the mentions that mean s if a value of its class is passed where another is declared:
//
//	def stamp(clock: WallClock): return clock.now()
//	stamp(FakeClock())
func (g *Graph) StandIns(s Symbol, yield func(m Mention, declared string)) {
	d := g.Decl(s)
	if d.Kind == facts.KindConstructor || d.Flags.Has(facts.Abstract|facts.Private|facts.Local) || !g.IsMember(s) {
		return
	}
	mentions, owner := g.LinksOf(g.NameOf(s)).annotated, g.OwnerType(s)
	if len(mentions) == 0 || owner == nil || g.IsInterface(owner) || !g.mayHaveValues(owner) {
		return
	}
	for _, m := range mentions {
		switch declared := m.declared.Type; {
		case !g.suits(m.Mention, s):
		case declared == nil:
			// Where shapes are checked, a class would need the whole of Map or Array to pass for one.
			if !g.File(s.File).Family.Has(lang.DataShapes) || g.TypeBehind(m.declared) == nil {
				yield(m.Mention, OutsideClass)
			}
		case g.Inherits(owner, declared): // Dispatch has the last word.
		case !g.Inherits(declared, owner) || g.passesForSubtype(s, owner, m.Mention):
			yield(m.Mention, declared.Name)
		}
	}
}

// passesForSubtype reports whether a mention of an override may mean s, as its class is made and may have all that the subtype has.
func (g *Graph) passesForSubtype(s Symbol, owner *resolve.Type, m Mention) bool {
	if !g.File(s.File).Family.Has(lang.DataShapes) || len(g.IncomingOf(s).Bound) > 0 || m.Use != facts.UseCall {
		return false
	}
	return slices.ContainsFunc(g.IncomingOf(owner.Symbol).Bound, func(group *Mentions) bool {
		return slices.ContainsFunc(group.List, func(use Mention) bool { return use.Use == facts.UseCall })
	})
}

// mayHaveValues is false for a class that nothing in the repository names, other than as a type.
func (g *Graph) mayHaveValues(t *resolve.Type) bool {
	d := g.Decl(t.Symbol)
	if d.Kind != facts.KindClass || d.Flags.Has(facts.Hidden) || d.Marks.Len > 0 {
		return true
	}
	in := g.AllIncoming(t.Symbol)
	return slices.ContainsFunc(slices.Concat(in.Bound, in.open), func(group *Mentions) bool {
		return slices.ContainsFunc(group.List, func(m Mention) bool { return m.Use != facts.UseType && m.Use != facts.UseImport })
	})
}

// OutsideClass is what StandIns calls a declared class that is not ours.
const OutsideClass = "class of a library"
