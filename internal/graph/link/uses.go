package link

import (
	"cmp"
	"iter"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Use is a site that is bound to a symbol.
type Use struct {
	From Symbol
	Line int
	Use  facts.Use
	Link answer.Link
}

// Compare orders uses by path and line.
func (u Use) Compare(other Use) int {
	return cmp.Or(cmp.Compare(u.From.File, other.From.File), cmp.Compare(u.Line, other.Line))
}

// Uses lists every site that is bound to s, in path and line order.
func (g *Graph) Uses(s Symbol) []Use { return slices.SortedStableFunc(g.EachUse(s), Use.Compare) }

// EachUse yields the Uses of s in no particular order, for a reader that may not need them all.
func (g *Graph) EachUse(s Symbol) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		in := g.AllIncoming(s)
		for _, group := range in.Bound {
			for _, m := range group.List {
				if !yield(Use{m.From, m.Line(), m.Use, m.link(answer.Direct)}) {
					return
				}
			}
		}
		for _, group := range in.Dispatched {
			for _, m := range group.List {
				use, applies := g.useOf(m, m.Site.Use, s)
				if applies && g.mayTake(m, s) && !yield(Use{m.From, m.Line(), use, m.link(answer.Dispatch)}) {
					return
				}
			}
		}
		for group, link := range g.GuessedCalls(s) {
			for _, m := range group.List {
				if !yield(Use{m.From, m.Line(), facts.UseCall, link}) {
					return
				}
			}
		}
	}
}

// GuessedCalls yields the open mentions that are surely enough calls of s to be listed, with their link.
func (g *Graph) GuessedCalls(s Symbol) iter.Seq2[*Mentions, answer.Link] {
	return func(yield func(*Mentions, answer.Link) bool) {
		for _, group := range g.AllIncoming(s).guessed {
			for _, alike := range g.byGuess(group)[s] {
				if !yield(g.narrowed(&alike.Mentions, s, toCalls), alike.link) {
					return
				}
			}
		}
	}
}

// OpenGroups lists the mentions that could mean s, whether or not they are guessed to. Other symbols may share a group.
func (g *Graph) OpenGroups(s Symbol) (groups []*Mentions) {
	in := g.AllIncoming(s)
	for _, group := range slices.Concat(in.open, in.structural, in.guessed) {
		if len(group.List) > 0 {
			groups = append(groups, g.narrowed(group, s, toPossible))
		}
	}
	return groups
}

// OpenMentions yields the mentions that could mean s and are not listed as its uses.
func (g *Graph) OpenMentions(s Symbol, yield func(Mention)) {
	listed := g.linkedSites(s)
	for group := range g.GuessedCalls(s) {
		for _, m := range group.List {
			listed[m.Site] = true
		}
	}
	for _, group := range g.OpenGroups(s) {
		for _, m := range group.List {
			if !listed[m.Site] {
				yield(m)
			}
		}
	}
}

// mayMean rules out an open mention by its place and its form.
func (g *Graph) mayMean(m Mention, s Symbol) bool {
	isReflection := m.Use == facts.UseText && g.Decl(s).Flags.Has(facts.Private) && g.IsMember(s) // It ignores privacy.
	return (isReflection || g.CanSee(m.From.File, s)) && g.suits(m, s) && g.mayTake(m, s)
}

// suits rules out a mention whose form cannot mean a declaration of that kind.
func (g *Graph) suits(m Mention, s Symbol) bool {
	f, d := g.File(m.From.File), g.Decl(s)
	if m.Use == facts.UseUnclaimed {
		// Nothing is known of its form, but a local is seen only in the code around it.
		return !d.Flags.Has(facts.Local) || g.Decl(g.Parent(s)).Span.Holds(int(m.Site.Line))
	}
	if id, _ := f.Mentioned(m.Site); f.Family.Has(lang.CrossNames) && d.Kind != facts.KindConstructor {
		if resolve.Crosses(f.Exprs[id].Want, d) && slices.Contains(g.OtherNames(g.NameOf(s)), f.Interned(m.Site.Name)) {
			_, applies := crossedUse(f, m.Site, d)
			return applies
		} else if f.Name(m.Site.Name) != g.Name(s) && m.Use != facts.UseText {
			return false
		}
	}
	if id, _ := f.Mentioned(m.Site); d.Kind != facts.KindConstructor && !resolve.Wants(f.Exprs[id].Want, d) {
		return false
	}
	asType := m.Use == facts.UseType || m.Use == facts.UseInherit
	// A function that is only declared may be given by a write: <Form onSave={save} />.
	isWritable := d.Flags.Has(facts.Setter) || d.Flags.Has(facts.Abstract) && f.Family.Has(lang.DataShapes)
	return !d.Kind.IsFunction() || isWritable || m.Use != facts.UseWrite && (!asType || f.Family.Has(lang.Untyped))
}

// mayTake is false if a mention is a call with the wrong number of arguments for the function.
func (g *Graph) mayTake(m Mention, s Symbol) bool {
	from := g.File(m.From.File)
	id, call := from.Mentioned(m.Site)
	d := g.Decl(s)
	isPlainMethod := resolve.IsMethod(d) && d.Receiver == 0
	if call == nil || !from.Family.Has(lang.TypedOverloads) || !isPlainMethod || resolve.Crosses(from.Exprs[id].Want, d) {
		return true
	}
	// Types are no guide: an override may narrow a type parameter of what the call names.
	return g.Declared(s).Takes(from.Arguments(call))
}
